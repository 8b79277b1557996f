machine: arcade_enemy
doc: Waits, runs at the player, and attacks with a warning.

context: void

params:
  health: 1..255 = 25
  sight: f32 = 60
  reach: f32 = 1
  speed: f32 = 3
  windup_time: duration = 300ms
  recover_time: duration = 500ms
presets:
  runner: {health: 12, speed: 5.2, windup_time: 200ms}
  brute: {health: 160, reach: 1.6, speed: 2, windup_time: 550ms}
  archer: {health: 20, reach: 8, speed: 2.5, windup_time: 900ms, recover_time: 1400ms}
vars:
  hp: u8 = health
events:
  frame: {dt: f32}
  hit: {damage: u16}
queries:                                # asked again after every event, so each frame
  distance: {returns: f32}
  player_alive: {returns: bool}
  clear_line: {returns: bool}
actions:
  chase: {stride: f32}
  wind_up:                              # a claw is raised, or a bow is sent start_use
  strike:                               # it comes down, or the bow is sent end_use
  die:
outputs:
  health_bar: f32 = float(hp) / health

during:
  hit: hp -= event.damage
transitions:
  - {if: hp == 0, to: dead, override: true}
states:
  idle:
    transitions:
      - {if: [player_alive(), distance() < sight], to: run}
  run:
    during:
      frame: chase(speed * event.dt)
    transitions:
      - {if: not player_alive(), to: idle}
      - {if: [distance() < reach, clear_line()], to: attack}
  attack:
    steps:
      - {name: windup, do: wind_up(), wait: windup_time}
      - {name: recover, do: strike(), wait: recover_time}
    transitions:
      - {on: done, to: run}
  dead: {enter: die(), final: true}

checks:
  dies when its health is gone: {always: hp > 0 or in(dead)}
  never attacks from standing: {never: {from: idle, to: attack}}
  can attack: {reachable: in(attack)}

tests:
  idle, run, attack: |
    answer player_alive=true
    answer clear_line=true
    answer distance=100
    expect in(idle)
    answer distance=5
    poll
    send frame(0.5)
    expect call chase(1.5)
    answer distance=0.5
    poll
    wait 1100ms
    expect call strike at 300ms
    expect call strike at 1100ms
  an archer does not shoot at a wall: |
    preset archer
    answer player_alive=true
    answer distance=5
    expect in(run)
    answer clear_line=true
    poll
    expect in(attack)
  it finishes the attack, then loses interest in a dead player: |
    answer player_alive=true
    answer clear_line=true
    expect in(attack)
    answer player_alive=false
    wait 799ms
    expect in(attack)
    wait 1ms
    expect in(idle) and calls(strike) == 1
  it dies once, and its blow never lands: |
    answer player_alive=true
    answer clear_line=true
    send hit(24)
    expect in(attack) and hp == 1
    send hit(200)
    send hit(200)
    wait 5s
    expect in(dead) and calls(die) == 1 and calls(strike) == 0
