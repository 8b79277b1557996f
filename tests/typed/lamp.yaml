machine: lamp
doc: A lamp, which the tests save again in many ways.

params:
  glow_time: duration = 2s
vars:
  presses: u8
  brightness: u8
events: [press]
actions:
  light: {level: u8}

states:
  off:
    enter: light(0)
    transitions:
      - {on: press, to: on}
  on:
    enter: |
      presses += 1
      brightness = presses * 10
      light(brightness)
    transitions:
      - on: press  # again, and brighter
        to: on
      - after: glow_time
        to: off

tests:
  each press is brighter, and it goes out by itself: |
    # A comment inside a scenario.
    send press
    wait 1s
    send press
    wait 5s
    expect call light(10) at 0ms
    expect call light(20) at 1s
    expect call light(0) at 3s
    expect in(off) and presses == 2
