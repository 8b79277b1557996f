compiler_sources += files('checks.c', 'code.c', 'declarations.c', 'expressions.c', 'extends.c', 'files.c', 'key_sets.c',
                          'keys.c', 'names.c', 'numbers.c', 'scopes.c', 'shapes.c', 'spec.c', 'statements.c',
                          'states.c', 'steps.c', 'syntax.c', 'tokens.c', 'transitions.c', 'uses.c', 'values.c')
