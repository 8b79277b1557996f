# violated can always fight again (with sticky)
# violated never rages at full strength
machine: wide_damage
params:
  health: u16 = 5000
  calm_down: bool = true
presets:
  sticky: {calm_down: false}
vars:
  hp: u16 = health
events:
  hit: {damage: u8}
  heal: {amount: u8}
during:
  hit: hp -= event.damage
transitions:
  - {if: hp == 0, to: dead, override: true}
states:
  fighting:
    during: {heal: "hp = min(hp + event.amount, health)"}
    transitions:
      - {on: hit, if: hp * 10 < health, to: raging}
      - {on: hit, if: event.damage > 200, to: stunned}
  stunned:
    transitions: [{after: 2s, to: fighting}]
  raging:
    defer: [heal]
    transitions: [{after: 10s, if: calm_down or hp != 77, to: fighting}]
  dead: {final: true}
checks:
  never above its health: {always: hp <= health}
  rages only when weak: {always: not in(raging) or hp < 500}
  never rages at full strength: {always: not in(raging) or hp < 499}
  can be beaten: {reachable: in(dead)}
  can always be beaten: {recoverable: in(dead)}
  can always fight again: {recoverable: in(fighting), unless: in(dead)}
