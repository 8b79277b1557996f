# violated no shot is feeble (with hasty)
# violated no shot does 57
machine: bow_power
tick: 1us
params:
  full_draw: duration = 1s
  min_draw: duration = 200ms
presets:
  hasty: {min_draw: 199999us}
vars:
  power: f32
  damage: u16
events: [pull, release]
actions: [creak]
states:
  idle: {transitions: [{on: pull, to: drawing}]}
  drawing:
    transitions:
      - {every: 300ms, do: creak()}
      - {on: release, if: elapsed < min_draw, to: idle}
      - {on: release, do: "power = min(elapsed / full_draw, 1.0); damage = int(100 * power)", to: shot}
  shot: {transitions: [{after: 200ms, to: idle}]}
checks:
  no shot is feeble: {always: not in(shot) or power >= 0.2}
  no shot is too strong: {always: power <= 1.0 and damage <= 100}
  no shot does 57: {always: damage != 57}
  a full draw can always be had: {recoverable: in(shot) and power == 1.0}
