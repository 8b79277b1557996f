--- # targets that cannot be active together
machine: m
events: [go]
states:
  a:
    transitions:
      - {on: go, to: [x1, y2]}
      - {on: go, to: [x1, x2]}
      #! error[bad-target] x2 => not in different regions
      - {on: go, to: [y1, x1, x]}
      #! error[bad-target] x => name only the inner one
      - {on: go, to: [x1, y1, x1]}
      #! error[bad-target] x1 => listed twice
      - {on: go, to: [back, y1]}
      #! error[bad-target] y1 => a history stands for all of its parent
      - {on: back.done}
      #! error[wrong-kind] back.done => never done
  both:
    parallel: true
    states:
      back: {history: deep}
      x: {states: {x1: {}, x2: {}}}
      y: {states: {y1: {}, y2: {}}}
checks:
  odd: {never: {from: a, to: back}}
  #! error[wrong-kind] back => never entered or left
--- # where entry goes on
machine: m
states:
  a:
    initial: b
    #! error[bad-target] b => not inside `a`
    states:
      out: {history: shallow, default: b}
      #! error[bad-target] b => not inside `a`
      own: {history: shallow, default: own}
      #! error[bad-target] own => leads back to itself
      a1:
  b:
    initial: first
    states:
      first: {history: shallow, default: second}
      #! error[bad-target] second => leads back to itself
      second: {history: deep}
      b1:
--- # two states that hand over to each other
machine: rally
states: {ping: {transitions: [{to: pong}]}, pong: {transitions: [{to: ping}]}}
#! error[endless-loop] { => `ping` -> `pong` -> `ping`
--- # a loop through an initial state and a parent's transition
machine: m
vars: {n: u8}
states:
  a:
    transitions: [{to: b}]
    #! error[endless-loop] { => `a.a1` -> `b` -> `a.a1`
    states: {a1: {}}
  b: {transitions: [{to: a}]}
  c: {transitions: [{do: n += 1}]}
  #! error[endless-loop] { => `c` -> `c`
--- # a guard in front, or a parent's satisfied transition, makes no loop
machine: m
vars: {n: u8}
states:
  count: {transitions: [{if: n > 3, to: outer}, {do: n += 1, to: count}]}
  outer:
    transitions: [{to: inner}]
    states: {first: {}, inner: {final: true}}
--- # a mistake in a transition is not also taken for a loop
machine: m
states:
  a: {transitions: [{to: nowhere}]}
  #! error[unknown-name] nowhere => no state named
  b: {transitions: [{on: nothing, to: b}]}
  #! error[unknown-name] nothing => declare it under `events`
