extends: jump.yaml
machine: platformer_jump
doc: A jump that forgives a late press and an early one, and goes higher the longer it is held.

context: void

params:
  coyote_time: duration = 100ms         # a press this long after leaving a ledge still jumps
  buffer_time: duration = 120ms         # so does a press this long before landing
  released_gravity: f32 = 3.0           # on the way up, once the button is let go
presets:
  strict: {coyote_time: 0, buffer_time: 0}
timers: [coyote]

defer:
  button.rise: buffer_time
states:
  idle:
    transitions:
      - &off_a_ledge {if: not grounded, do: "start(coyote, coyote_time)", to: fall}
  rise:
    enter: stop(coyote)
    during:
      physics: gravity(select(button, 1.0, released_gravity), event.dt)
  fall:
    transitions:
      - {on: button.rise, if: running(coyote), do: launch(), to: rise}
  land:
    transitions:
      - *off_a_ledge
      - {on: button.rise, do: launch(), to: rise}

checks:
  one ledge gives one jump: {always: not (in(peak) and running(coyote))}

tests:
  a press just after a ledge still jumps: |
    set grounded=false
    wait 99ms set button=true
    expect in(rise)
  a later one does not: |
    set grounded=false
    wait 100ms set button=true
    expect in(fall) and calls(launch) == 0
  a press just before landing jumps on landing: |
    start grounded=false
    wait 1s set button=true
    wait 119ms set grounded=true
    expect call launch at 1119ms
  an earlier one is forgotten: |
    start grounded=false
    wait 1s set button=true
    wait 120ms set grounded=true
    wait 120ms
    expect in(idle) and calls(launch) == 0
  letting go makes a lower jump: |
    set button=true
    wait 20ms set grounded=false vy=8
    send physics(0.02)
    expect call gravity(1.0, 0.02)
    wait 20ms set button=false
    send physics(0.02)
    expect call gravity(3.0, 0.02)
    wait 100ms set vy=0
    send physics(0.02)
    wait 20ms set vy=-1
    expect in(fall)
  landing on the very edge, and sliding off: |
    set button=true
    wait 300ms set grounded=false
    send physics(0.02)
    wait 20ms set grounded=true
    wait 20ms set grounded=false
    expect in(fall) and running(coyote)
