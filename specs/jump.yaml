machine: jump
doc: A jump in phases that cannot be skipped, with a gravity and an animation for each.

params:
  apex_speed: f32 = 0.5                 # slower than this, up or down, is the peak
  land_time: duration = 120ms
presets:
  floaty: {apex_speed: 2.0, land_time: 60ms}
  heavy: {apex_speed: 0.1, land_time: 300ms}
inputs:
  button: bool
  grounded: bool = true
  vy: f32                               # upward is positive
events:
  frame:                                # once for each picture
  physics: {dt: f32}                    # once for each physics step
actions:
  launch:
  face_stick:
  gravity: {scale: f32, dt: f32}
attributes:
  animation: text = idle

during:
  frame: face_stick()
states:
  idle:
    transitions:
      - {on: button.rise, if: grounded, do: launch(), to: rise}
  rise:
    doc: Judged on a physics step, as at the press vy is still that of standing.
    attributes: {animation: rise}
    during:
      physics: gravity(1.0, event.dt)
    transitions:
      - {on: physics, if: vy < apex_speed, to: peak}
  peak:
    attributes: {animation: peak}
    during:
      physics: gravity(0.5, event.dt)
    transitions:
      - {if: grounded, to: land}
      - {if: vy < -apex_speed, to: fall}
  fall:
    attributes: {animation: fall}
    during:
      physics: gravity(2.0, event.dt)
    transitions:
      - {if: grounded, to: land}
  land:
    attributes: {animation: land}
    transitions:
      - {after: land_time, to: idle}

checks:
  # A rise leads only to the peak,
  never skips the peak: {never: {from: rise, to: fall}}
  never lands while rising: {never: {from: rise, to: land}}
  never stands while rising: {never: {from: rise, to: idle}}
  # and the peak only to a fall or a landing.
  never rises from the peak: {never: {from: peak, to: rise}}
  never stands from the peak: {never: {from: peak, to: idle}}
  never lands from standing: {never: {from: idle, to: land}}
  can always stand again: {recoverable: in(idle)}

tests:
  a whole jump: |
    set button=true
    wait 250ms set grounded=false vy=8
    send physics(0.25)
    send frame
    expect call gravity(1.0, 0.25) at 250ms
    expect in(rise) and calls(face_stick) == 1
    wait 250ms set vy=0.2
    send physics(0.25)
    expect attribute animation=peak
    wait 250ms set vy=-3
    send physics(0.25)
    expect call gravity(2.0, 0.25) at 750ms
    wait 250ms set grounded=true vy=0
    wait 119ms
    expect in(land)
    wait 1ms
    expect in(idle) and calls(launch) == 1
  landing on a ledge at the peak: |
    preset floaty
    set button=true
    wait 300ms set grounded=false vy=1.5
    send physics(0.02)
    wait 20ms set grounded=true
    expect in(land)
  no jump in the air: |
    start grounded=false
    set button=true
    wait 20ms set grounded=true
    expect in(idle) and calls(launch) == 0
