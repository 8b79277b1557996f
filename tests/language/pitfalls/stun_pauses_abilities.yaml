machine: player
doc: Two abilities side by side. A stun pauses both where they are, while their cooldowns run on.

inputs:
  left: bool
  right: bool
vars:
  stun_time: duration
events:
  stun: {time: duration}

transitions:
  - {on: stun, do: stun_time = event.time, to: stunned}
states:
  able:
    parallel: true
    states:
      resume: {history: deep, keep_time: true}
      fireball:
        use: ../../../specs/ability.yaml
        with: {kind: cast, cast_time: 2s, button: left, fire: throw_fireball}
      drain:
        use: ../../../specs/ability.yaml
        with: {kind: channel, cast_time: 3s, interval: 1s, button: right, pulse: drain_life, unequip: stow_drain}
  stunned:
    transitions:
      - {after: stun_time, to: resume}

tests:
  both at once: |
    send equip
    set left=true right=true
    wait 3s
    expect call throw_fireball at 2s
    expect calls(throw_fireball) == 1 and calls(drain_life) == 3
    expect in(fireball.cooldown) and in(drain.cooldown)
  a stun keeps what was equipped: |
    send equip
    send stun(1s)
    wait 1s
    expect in(fireball.ready) and in(drain.ready)
  a stun delays a cast by its own length: |
    send equip
    set left=true
    wait 1500ms
    send stun(1s)
    wait 10s
    expect call throw_fireball at 3s
    expect calls(throw_fireball) == 1
  a channel keeps its rhythm, and still pulses three times: |
    send equip
    set right=true
    wait 1500ms
    send stun(700ms)
    wait 10s
    expect call drain_life at 1s
    expect call drain_life at 2700ms
    expect call drain_life at 3700ms
    expect calls(drain_life) == 3
  a stun on top of a stun starts the wait again: |
    send equip
    set left=true
    wait 1500ms
    send stun(1s)
    wait 600ms
    send stun(1s)
    wait 10s
    expect call throw_fireball at 3600ms
  a cooldown runs on through a stun: |
    send equip
    set left=true
    wait 5s
    send stun(500ms)
    wait 999ms
    expect in(fireball.cooldown)
    wait 1ms
    expect in(fireball.ready)
  a cooldown that ends in a stun is over: |
    send equip
    set left=true
    wait 5s
    send stun(2s)
    wait 2s
    expect in(fireball.ready) and able_fireball_cooldown_left == 0.0
  stowing one leaves the other running: |
    send equip
    set left=true
    wait 1s
    send stow_drain
    expect in(fireball.using.casting) and in(drain.stowed)
    wait 1s
    expect call throw_fireball at 2s
