--- # tables and enums through `use`
machine: player
enums: {stance: [rifle, crouch]}
params:
  delays: duration[gun] = [1s, 2s]
  bonus: u8 = 5
vars: {pose: stance}
parallel: true
states:
  whole: {use: weapon.yaml, with: {delay: delays, damage: bonus * 100}}
  partial: {use: weapon.yaml, with: {delay: {rifle: 3s}}}
  listed: {use: weapon.yaml, with: {delay: [4s, 5s], damage: {pistol: bonus}}}
  body: {enter: pose = crouch}
tests:
  each gets its own entries, clamped: |
    expect whole_next == 1s and partial_next == 100ms and listed_next == 4s
    expect whole_harm == 255 and partial_harm == 0 and listed_harm == 5
    set held=rifle
    expect whole_next == 2s and partial_next == 3s and listed_next == 5s and listed_harm == 0
--- # file: weapon.yaml
machine: weapon
enums: {gun: [pistol, rifle]}
params:
  delay: duration[gun] = [100ms, 200ms]
  damage: u8[gun]
inputs: {held: gun}
outputs:
  next: duration = delay[held]
  harm: u8 = damage[held]
  sane: bool = rifle != pistol
states: {idle: {}}
--- # every conversion
machine: m
inputs: {n: i8 = -7, x: f32 = 2.5, d: duration = 5ms}
timers: [cooling]
vars: {rang: bool}
states:
  only:
    enter: start(cooling, d)
    transitions: [{on: cooling.expired, do: rang = true}]
outputs:
  clamped: f32 = clamp(n, -x, x) + float(n) / 2
  scaled: duration = d * x + d / x - n * d / 2
  share: f32 = remaining(cooling) / d
  cut: i8 = int(x * n) + ticks(d)
tests:
  gives its value: |
    expect clamped == -6 and scaled == 32ms and share == 1 and cut == -12
    wait 5ms
    expect rang and share == 0
--- # a long ending of a path
machine: m
events: [go]
transitions: [{on: go, to: y.a.b.c.d}]
states:
  top:
    states:
      x: {states: {a: {states: {b: {states: {c: {states: {d: {}}}}}}}}}
      y: {states: {a: {states: {b: {states: {c: {states: {d: {final: true}}}}}}}}}
tests:
  names one state: |
    send go
    expect in(.top.y)
--- # a state that keeps an event from its parent is not entered again
machine: enemy
vars: {hp: u8 = 9}
inputs: {shield: bool}
events: [hit, stun, push, heal]
during: {hit: hp -= 1, heal: hp += 1}
transitions:
  - {if: hp == 0, to: dead}
  - {on: [stun, push, heal], to: walking}
  - {on: shield.rise, if: in(walking), to: walking}
states:
  walking:
  dead:
    defer: [push]
    transitions: [{on: stun}]
