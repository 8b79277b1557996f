machine: arcade_weapon
doc: Idle, shooting or reloading, never two at once. A reload asked for in mid-shot follows the shot.

context: void

params:
  magazine: 1..255 = 6
  shot_time: duration = 150ms
  reload_time: duration = 1s
presets:
  shotgun: {magazine: 4, shot_time: 450ms, reload_time: 1400ms}
inputs:
  trigger: bool
vars:
  ammo: u8 = magazine
events: [reload]
actions:
  bullet: {age: duration}               # how long ago, in this frame, it left the barrel
outputs:
  ammo_bar: f32 = select(in(reloading), elapsed(reloading) / reload_time, float(ammo) / magazine)

states:
  idle:
    transitions:
      - {on: reload, if: ammo < magazine, to: reloading}
      - {if: ammo == 0, to: reloading}
      - {if: trigger, to: shooting}
  shooting:
    defer: [reload]
    enter: ammo -= 1; bullet(late)
    transitions:
      - {after: shot_time, to: idle}
  reloading:
    transitions:
      - {after: reload_time, do: ammo = magazine, to: idle}

checks:
  never stands empty: {always: not in(idle) or ammo > 0}
  can always be filled: {recoverable: in(idle) and ammo == magazine}

tests:
  no shots while reloading: |
    set trigger=true
    wait 1899ms step 16ms
    expect in(reloading) and calls(bullet) == 6
    wait 1ms
    expect call bullet(0ms) at 1900ms
  bullets of a long frame know their age: |
    set trigger=true
    wait 400ms
    expect call bullet(250ms) at 150ms
    expect call bullet(100ms) at 300ms
  a reload asked for in mid-shot follows the shot: |
    preset shotgun
    set trigger=true
    send reload
    expect ammo_bar == 0.75
    wait 450ms
    expect in(reloading) and calls(bullet) == 1
  a reload of a full magazine is forgotten: |
    send reload
    set trigger=true
    wait 150ms
    expect in(shooting) and calls(bullet) == 2
