machine: ranged_weapon
doc: A weapon that a player or an AI drives with start_use and end_use.

params:
  windup_time: duration = 0             # with 0, it shoots within the call to start_use
  attack_time: duration = 200ms
  cooldown_time: duration = 300ms
  allow_continuous_fire: bool = false   # attack again while it is held
  allow_early_release: bool = false     # letting go cuts the attack short
  damage: u16 = 10
presets:
  minigun: {windup_time: 1s, attack_time: 50ms, cooldown_time: 800ms, damage: 3,
            allow_continuous_fire: true, allow_early_release: true}
  rifle: {attack_time: 100ms, allow_continuous_fire: true}
  crossbow: {windup_time: 600ms, damage: 60}
vars:
  held: bool
events: [start_use, end_use]
actions:
  shoot: {damage: u16}
attributes:
  animation: text = idle
  sound: text
  effect: text

during:
  start_use: held = true
  end_use: held = false

# The transitions have names so that a spec which extends this one can replace or remove them.
states:
  idle:
    transitions:
      - {name: pressed, on: start_use, to: windup}
  windup:
    attributes: {animation: windup, sound: charge, effect: glow}
    transitions:
      - {name: cancel, on: end_use, to: idle}
      - {name: wound_up, after: windup_time, to: attacking}
  attacking:
    attributes: {animation: attack, sound: shot, effect: flash}
    enter: shoot(damage)
    transitions:
      - {name: released, on: end_use, if: allow_early_release, to: cooldown}
      - {name: again, after: attack_time, if: allow_continuous_fire and held, to: attacking}
      - {name: attacked, after: attack_time, to: cooldown}
  cooldown:
    doc: Nothing here takes start_use, so a press is lost.
    attributes: {animation: cooldown, sound: settle, effect: smoke}
    transitions:
      - {name: cooled, after: cooldown_time, to: idle}

checks:
  never skips the windup: {never: {from: idle, to: attacking}}
  never skips the cooldown: {never: {from: attacking, to: idle}}
  never jams: {recoverable: in(idle)}

tests:
  the four states in order: |
    preset crossbow
    expect attribute animation=idle
    send start_use
    expect attribute animation=windup
    wait 600ms
    expect call shoot(60) at 600ms
    expect attribute sound=shot
    wait 200ms
    expect attribute effect=smoke
    wait 300ms
    expect in(idle) and calls(shoot) == 1
  with no windup it shoots within the call: |
    send start_use
    expect call shoot(10) at 0ms
  letting go cancels the windup: |
    preset crossbow
    send start_use
    wait 599ms
    send end_use
    wait 1s
    expect in(idle) and calls(shoot) == 0
  presses in the attack and the cooldown are lost: |
    send start_use
    send end_use
    send start_use
    wait 250ms
    send start_use
    wait 1s
    expect in(idle) and calls(shoot) == 1
  an early release goes to the cooldown: |
    preset minigun
    send start_use
    wait 1120ms step 16ms
    send end_use
    expect in(cooldown) and calls(shoot) == 3
  continuous fire keeps its rate at any frame length: |
    preset rifle
    send start_use
    wait 999ms step 33ms
    expect calls(shoot) == 10
    wait 1s
    expect calls(shoot) == 20
