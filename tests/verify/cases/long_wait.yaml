# violated the lamp is never lit at closing time
machine: long_wait
doc: The fault shows only after hours of seconds, while a button offers many other things to try.
inputs:
  button: bool
vars:
  seconds: u8
  minutes: u16
events: [open]
parallel: true
states:
  shop:
    states:
      shut: {transitions: [{on: open, to: trading}]}
      trading:
        transitions:
          - {if: minutes == 600, to: closing}
          - {every: 1s, do: [seconds += 1, {if: seconds == 60, then: [seconds = 0, minutes += 1]}]}
      closing:
  lamp:
    states:
      dark: {transitions: [{if: button, for: 30ms, to: lit}]}
      lit: {transitions: [{if: not button, for: 70ms, to: fading}]}
      fading: {transitions: [{if: button, for: 30ms, to: lit}, {after: 2300ms, to: dark}]}
checks:
  the lamp is never lit at closing time: {always: not (in(closing) and in(lit))}
