machine: lamp
doc: A stairwell lamp. Its button switches it on or off; left on, it blinks a warning and goes out.

params:
  bounce_time: duration = 35ms
  lit_time: duration = 2005ms
inputs:
  button: bool
timers: [bouncing]
actions:
  light: {lit: bool}

states:
  dark:
    transitions:
      - {on: button.rise, if: not running(bouncing), to: lit}
  lit:
    enter: light(true)
    exit: light(false)
    states:
      steady:
        transitions:
          - {after: lit_time, to: warning}
      warning:
        steps:
          - {do: light(false), wait: 123ms}
          - {do: light(true), wait: 500ms}
        transitions:
          - {on: done, to: dark}
    transitions:
      - {on: button.rise, if: not running(bouncing), to: dark}
transitions:
  - {on: button.fall, do: "start(bouncing, bounce_time)"}

tests:
  a bouncing press counts once: |
    set button=true
    wait 10ms set button=false
    wait 10ms set button=true
    expect in(lit) and calls(light) == 1
  it goes out by itself: |
    set button=true
    wait 3s
    expect call light(false) at 2628ms
    expect in(dark)
