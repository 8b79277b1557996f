machine: heater
inputs:
  celsius: 0..120
events: [switch_on]
states:
  idle:
    transitions: [{on: switch_on, to: heating}]
  heating:
    transitions: [{if: celsius >= 100, to: idle}]
