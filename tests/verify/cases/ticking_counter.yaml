# violated the fuse never burns out (with long)
machine: ticking_counter
doc: A counter that a fast timer drives, against a slow timer and an input.
params:
  patience: duration = 199900ms
presets:
  long: {patience: 200s}
inputs:
  pressed: bool
vars:
  count: u16
states:
  idle:
    enter: count = 0
    transitions: [{if: pressed, for: 50ms, to: held}]
  held:
    transitions:
      - {every: 100ms, do: count += 1}
      - {if: count >= 2000, to: burnt}
      - {if: not pressed, for: 30ms, to: idle}
      - {after: patience, to: idle}
  burnt: {transitions: [{after: 1s, to: idle}]}
checks:
  the fuse never burns out: {always: not in(burnt)}
  can always rest: {recoverable: in(idle)}
