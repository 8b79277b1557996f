# violated no call ends in PAWL_LOOP (with crossed)
machine: hysteresis
params:
  low: f32 = 19.5
  high: f32 = 20.5
presets:
  crossed: {low: 20.51}
inputs:
  sensor: f32
states:
  off: {transitions: [{if: sensor * 0.1 - 40 < low, to: heating}]}
  heating: {transitions: [{if: sensor * 0.1 - 40 > high, to: off}]}
checks:
  never heats a hot room: {always: not (in(heating) and sensor > 606)}
  can always rest: {recoverable: in(off)}
