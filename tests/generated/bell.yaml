machine: bell
doc: One timer and one input, so that most frames stay on the inline paths.
inputs:
  pressed: bool
actions: [ring]
states:
  quiet:
    transitions: [{if: pressed, to: ringing}]
  ringing:
    enter: ring()
    transitions: [{after: 1s, to: quiet}]
