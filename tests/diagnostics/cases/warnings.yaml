--- # states that nothing leads to, or out of
machine: m
events: [go]
states:
  a: {transitions: [{on: go, to: b2}]}
  b:
    states:
      b1:
      #! warning[unreachable-state] b1 => nothing leads to `b.b1`
      b2:
      #! warning[dead-end] b2 => `final: true`
      back: {history: deep}
      #! warning[unused-history] back => `to: b.back`
  island: {states: {i1: {transitions: [{on: go, to: i2}]}, i2: {}}}
  #! warning[unreachable-state] island => nothing leads to
--- # a shallow history starts a child afresh, and a parent or another region is a way out
machine: m
events: [go, stop]
states:
  off: {transitions: [{on: go, to: deep_end}, {on: stop, to: back}]}
  on:
    transitions: [{on: stop, to: off}, {on: go, to: both}]
    states:
      back: {history: shallow}
      first:
      second: {states: {shallow_end: {}, deep_end: {}}}
  both:
    parallel: true
    states:
      x: {states: {x1: {transitions: [{after: 1s, if: in(y1), to: x2}]}, x2: {}}}
      y: {states: {y1: {transitions: [{on: stop, to: off}]}}}
--- # transitions that another always goes before
machine: m
inputs: {x: bool}
events: [go, stop, die]
transitions: [{on: die, override: true, to: a}]
states:
  a:
    transitions:
      - {on: go, to: b}
      - {on: [go, stop], if: x, to: b}
      - {on: go, if: not x, to: a}
      #! warning[shadowed-transition] { => no `if`
      - {on: stop, if: x, to: a}
      #! warning[shadowed-transition] { => the same `if`
      - {after: 1s, to: b}
      - {after: 1000ms, to: a}
      #! warning[shadowed-transition] { => never taken
      - {on: die, to: b}
      #! warning[shadowed-transition] { => an `override` is tried before
  b:
    transitions:
      - {to: a}
      - {if: x, to: a}
      #! warning[shadowed-transition] { => put the special case first
--- # conditions that their ranges decide
machine: m
inputs: {ammo: 0..30, hp: u8}
events: [go]
states:
  a:
    transitions:
      - {on: go, if: hp < 0}
      #! warning[constant-condition] hp < 0 => always false
      - {on: go, if: 31 > ammo}
      #! warning[constant-condition] 31 > ammo => `ammo` is never below 0 or above 30
      - {on: go, if: hp - ammo < 0 and ammo == 30}
      - {on: go, if: in(back), to: back}
      #! warning[constant-condition] in(back) => never active
  back: {history: deep}
checks:
  in range: {always: ammo <= 30}
--- # an `after` whose `if` is looked at only once
machine: m
inputs: {clear: bool}
states:
  a: {transitions: [{after: 1s, if: clear, to: b}]}
  #! warning[guarded-after] clear => stays in `a` for ever
  b: {transitions: [{after: 1s, if: clear, to: c}, {after: 1s, to: b}]}
  c: {transitions: [{after: 1s, if: clear, to: a}, {after: 2s, to: a}]}
--- # declarations that nothing uses
machine: m
enums: {mode: [a]}
#! warning[unused-declaration] mode => the enum `mode` is never used
params: {speed: u8}
#! warning[unused-declaration] speed => the param
presets: {fast: {speed: 9}}
inputs: {button: bool}
#! warning[unused-declaration] button => the input
vars: {spare: u8, for_the_host: u8}
#! warning[unused-declaration] spare => the var
timers: [idle, unstarted]
#! warning[unused-declaration] idle => the timer
#! warning[never-started] unstarted => `start(unstarted, DURATION)`
events: [go]
#! warning[unused-declaration] go => sending it does nothing
actions: [fire]
#! warning[unused-declaration] fire => the action
queries: {ask: {returns: u8}}
#! warning[unused-declaration] ask => the query
conditions: {never: "true", tested: running(unstarted)}
#! warning[unused-declaration] never => the condition
states: {only: {enter: for_the_host = 1}}
tests: {at rest: expect not tested}
--- # what a base leaves idle, and a `with` that decides a condition, are no mistakes
extends: base.yaml
machine: m
states:
  a: {transitions: [{on: go, to: part}]}
  part: {use: part.yaml, with: {rounds: 0}}
--- # file: base.yaml
machine: base
params: {spare: u8}
events: [go]
states:
  a: {transitions: [{on: go, to: b}]}
  b: {final: true}
--- # file: part.yaml
machine: part
params: {rounds: u8 = 1}
states:
  first: {transitions: [{if: rounds > 0, to: second}]}
  second: {final: true}
--- # loot that is dropped twice
machine: enemy
vars: {hp: u8 = 9}
events: [hit, stun, revive, taunt]
actions: [drop_loot]
during: {hit: hp -= 1}
transitions:
  - {if: hp == 0, to: dead}
  - {on: stun, to: stunned}
  #! warning[reentered-state] { => `stun` leaves `dead`
  - {on: revive, do: hp = 9, to: walking}
  - {on: taunt, if: hp > 0, to: walking}
states:
  walking:
  stunned: {transitions: [{after: 1s, to: walking}]}
  dead: {enter: drop_loot()}
--- # a fault that a reset clears only once its cause has gone
machine: oven
inputs: {hot: bool}
events: [reset]
transitions: [{if: hot, to: fault}]
states:
  ready:
  fault: {transitions: [{on: reset, to: ready}]}
--- # a triggerless transition that never makes its condition false
machine: gun
inputs: {trigger: bool}
vars: {ammo: u8, shots: u8}
actions: [fire]
states:
  idle:
    transitions:
      - {if: trigger, do: shots += 1; fire()}
      #! warning[endless-transition] { => again and again
      - {if: ammo == 0, do: ammo = 6}
--- # a `done` that cannot come
machine: m
states:
  a:
    transitions: [{on: done, to: b}]
    #! warning[never-done] done => `final: true`
    states: {a1: {}}
  b:
    steps: [{wait: 1s}]
    transitions: [{on: done, to: a}]
--- # bits and rounding
machine: m
tick: 60hz
vars: {mask: u8, signed: i16}
states:
  only:
    enter: mask = ~mask; mask &= ~4; mask = ~mask & 0xff; signed = ~mask
    #! warning[unsigned-complement] ~mask => `~x & 0xff`
    transitions:
      - {after: 80ms, to: only}
      #! warning[rounded-duration] 80ms => rounded to 5 ticks
      - {after: 100ms, to: only}
--- # the `done` of the machine, and of a parallel state with a plain region
machine: m
transitions: [{on: done, to: both}]
#! warning[never-done] done => finishes the machine
states:
  both:
    parallel: true
    transitions: [{on: done, to: over}]
    #! warning[never-done] done => every region
    states: {x: {steps: [{wait: 1s}]}, y: {}}
  over: {final: true}
--- # a quotient of integers where a fraction is wanted
machine: m
params: {magazine: u8 = 6, third: f32 = 1 / 3, whole: f32 = 6 / 3}
#! warning[integer-division] 1 / 3 => `float(a) / b`
inputs: {ammo: u8}
outputs:
  bar: f32 = ammo / magazine
  #! warning[integer-division] ammo / magazine => fraction is lost
  late_cast: f32 = float(ammo / magazine)
  #! warning[integer-division] ammo / magazine => fraction is lost
  scaled: f32 = ammo / 2 * third
  #! warning[integer-division] ammo / 2 => fraction is lost
  kept: f32 = float(ammo) / magazine + whole
  meant: f32 = int(ammo / magazine)
  clips: u8 = ammo / magazine
states: {only: {}}
--- # a dash too many
machine: m
inputs: {jump: bool}
events: [hit, held]
states:
  a:
    transitions:
      - on: hit
      #! warning[shadowed-transition] o => `a` is left at once
      - {on: jump.rise, to: b}
      - {on: held, to: b}
      - to: b
  b:
    defer: [held]
    transitions: [{after: 1s, to: a}]
--- # what changes nothing
machine: m
inputs: {calm: bool}
events: [hit]
states:
  a:
    transitions:
      - {on: hit, reenter: true}
      #! warning[no-effect] { => without `to`
      - {every: 1s}
      #! warning[no-effect] { => nothing happens
      - {after: 2s, if: calm}
      - {after: 2s, to: pick}
  pick:
    choose: shuffle
    options: [{to: a, max_streak: 1}, {to: over}]
    #! warning[no-effect] { => `choose: random`
  over:
    final: true
    transitions: [{on: hit, to: a}]
    #! warning[no-effect] { => has finished
--- # `and` for `or`, and the reverse
machine: m
enums: {modes: [single, burst, auto]}
inputs: {mode: modes, hp: u8, armed: bool}
outputs:
  a: bool = mode != burst or mode != single
  #! warning[constant-condition] mode != burst or mode != single => did you mean `and`?
  b: bool = hp < 10 and armed and 20 <= hp
  #! warning[constant-condition] hp < 10 and armed and 20 <= hp => always false
  c: bool = hp >= 10 or hp < 10
  #! warning[constant-condition] hp >= 10 or hp < 10 => always true
  d: bool = armed and not (armed or hp == 1)
  #! warning[constant-condition] armed and not (armed or hp == 1) => `armed`
  e: bool = in(idle) and in(running)
  #! warning[constant-condition] in(idle) and in(running) => did you mean `or`?
  f: bool = hp == 3 and hp != 3
  #! warning[constant-condition] hp == 3 and hp != 3 => always false
  fine: bool = hp <= 10 and hp >= 10 and mode != burst and mode != single and in(legs) and in(idle) and in(arms)
  fine_too: bool = hp > 10 or hp < 10 or mode == burst or mode == single or not in(idle) or in(running)
parallel: true
states:
  legs: {states: {idle: {transitions: [{after: 1s, to: running}]}, running: {transitions: [{after: 1s, to: idle}]}}}
  arms: {}
