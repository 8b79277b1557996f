compiler_sources += files(
  'arithmetic.c', 'build.c', 'c_names.c', 'calls.c', 'collisions.c', 'contradictions.c', 'conversions.c', 'cycles.c',
  'declarations.c', 'durations.c', 'events.c', 'expressions.c', 'fingerprint.c', 'formulas.c', 'lint_effects.c',
  'lint_exits.c', 'lint_reach.c', 'lint_repeats.c', 'lint_shadows.c', 'lint_unused.c', 'lookup.c', 'nodes.c',
  'operators.c', 'save_schema.c', 'scope.c', 'settings.c', 'state_names.c', 'statements.c', 'states.c', 'tables.c',
  'targets.c', 'timers.c', 'transitions.c', 'types.c', 'values.c', 'visit.c', 'watches.c',
)
