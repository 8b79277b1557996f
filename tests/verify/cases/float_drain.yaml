# violated the shield never overfills (with leaky)
machine: float_drain
doc: Adding to an f32 never lowers it, however it is rounded.
params:
  regain: f32 = 0
presets:
  leaky: {regain: 0.25}
vars:
  shield: f32 = 100
  lowest: f32 = 100
events:
  hit: {damage: u16}
states:
  up:
    transitions:
      - {on: hit, do: "lowest = shield; shield -= event.damage * 0.5"}
      - {every: 1s, if: regain > 0, do: shield += regain}
checks:
  the shield never overfills: {always: shield <= lowest}
