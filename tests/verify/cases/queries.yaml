# violated never bites from afar (with lunging)
# violated never bites the dead
machine: queries
params:
  lunge: f32 = 1.5
presets:
  lunging: {lunge: 1.6}
enums:
  item: [key, sword]
vars:
  range: f32
queries:
  distance: {returns: f32}
  alive: {returns: bool}
  has: {what: item, returns: bool}
states:
  idle:
    transitions:
      - {if: has(key) and not has(sword), to: greeting}
      - {if: alive() and distance() < lunge, do: range = distance(), to: windup}
  greeting: {transitions: [{after: 1s, to: idle}]}
  windup: {transitions: [{after: 300ms, to: bite}]}
  bite:
    transitions:
      - {if: not alive(), to: ashamed}
      - {after: 400ms, to: idle}
  ashamed: {transitions: [{after: 5s, to: idle}]}
checks:
  never bites from afar: {always: not in(bite) or range < 1.5}
  never bites the dead: {never: {from: bite, to: ashamed}}
  greets the unarmed: {reachable: in(greeting)}
  can always bite: {recoverable: in(bite)}
