# violated never boils (with leaky)
machine: accumulator
params:
  cap: f32 = 100
presets:
  leaky: {cap: 100.5}
vars:
  heat: f32
events:
  frame: {dt: f32}
states:
  warming:
    transitions:
      - {if: heat >= cap, to: venting}
      - {on: frame, if: event.dt > 0 and event.dt <= 0.1, do: "heat = min(heat + event.dt * 40, cap)"}
  venting:
    transitions: [{after: 2s, do: heat = 0, to: warming}]
checks:
  never boils: {always: heat <= 100}
  never freezes: {always: heat >= 0}
  can vent: {reachable: in(venting)}
  can always warm: {recoverable: in(warming)}
