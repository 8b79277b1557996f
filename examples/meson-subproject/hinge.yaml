machine: hinge
params:
  swing_time: duration = 400ms
events: [push]
states:
  shut:
    transitions: [{on: push, to: opening}]
  opening:
    transitions: [{after: swing_time, to: open}]
  open:
    transitions: [{on: push, to: shut}]
