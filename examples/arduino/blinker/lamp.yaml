machine: lamp
inputs:
  button: bool
actions:
  light: {lit: bool}
states:
  dark:
    transitions: [{on: button.rise, to: lit}]
  lit:
    enter: light(true)
    exit: light(false)
    transitions: [{after: 10s, to: dark}]
