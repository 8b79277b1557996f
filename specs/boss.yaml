machine: boss
doc: Two attacks and a move, picked at random, without repeats, in turn, or by order.

enums:
  picking: [any, never_twice, in_turn]
  behaviour: [first_attack, second_attack, move]
params:
  pick: picking = any
presets:
  varied: {pick: never_twice}
  predictable: {pick: in_turn}
events:
  frame: {dt: f32}
  go: {where: behaviour}                # an order, from a cutscene or a script
actions:
  slash:
  stomp:
  walk: {dt: f32}

transitions:
  - {on: go, if: event.where == first_attack, to: first_attack}
  - {on: go, if: event.where == second_attack, to: second_attack}
  - {on: go, to: move}
states:
  # The machine passes through these four within one call, so the host never finds it there.
  next:
    transitions:
      - {if: pick == any, to: pick_any}
      - {if: pick == never_twice, to: pick_fresh}
      - {to: pick_in_turn}
  pick_any:
    choose: random
    options: [{to: first_attack}, {to: second_attack}, {to: move}]
  pick_fresh:
    choose: random
    options:
      - {to: first_attack, max_streak: 1}
      - {to: second_attack, max_streak: 1}
      - {to: move, max_streak: 1}
  pick_in_turn:
    choose: cycle
    options: [{to: first_attack}, {to: second_attack}, {to: move}]

  first_attack:
    transitions:
      - {on: frame, do: slash(), to: next}
  second_attack:
    transitions:
      - {on: frame, do: stomp(), to: next}
  move:
    during:
      frame: walk(event.dt)
    transitions:
      - {after: 3s, to: next}

checks:
  always doing something: {always: in(first_attack) or in(second_attack) or in(move)}
  can always attack again: {recoverable: in(first_attack)}

tests:
  in turn, with a move of three seconds: |
    preset predictable
    send frame(0.5)
    send frame(0.5)
    send frame(0.25)
    expect call walk(0.25)
    wait 2999ms
    expect in(move) and calls(slash) == 1 and calls(stomp) == 1
    wait 1ms
    expect in(first_attack)
  at random, anything may follow anything: |
    draws 2 2 1 0
    wait 3s
    expect in(move)
    wait 3s
    expect in(second_attack)
    send frame(0.5)
    expect in(first_attack)
  without repeats, the draw is among the other two: |
    preset varied
    draws 0 0 1
    expect in(first_attack)
    send frame(0.5)
    expect in(second_attack)
    send frame(0.5)
    expect in(move)
  never twice, also after an order: |
    preset varied
    seed 1..50
    send go(move)
    wait 3s
    expect not in(move)
    send go(first_attack)
    send frame(0.5)
    expect not in(first_attack)
    send go(second_attack)
    expect in(second_attack)
