machine: blinker
doc: A stairwell lamp that blinks until its time is up.
extends: lamp.yaml
states:
  lit:
    states:
      bright:
        transitions: [{after: 900ms, do: light(false), to: dim}]
      dim:
        transitions: [{after: 100ms, do: light(true), to: bright}]
