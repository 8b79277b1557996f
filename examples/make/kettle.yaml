machine: kettle
doc: A heater that says when it is done.
extends: heater.yaml
actions:
  beep: {times: u8}
states:
  heating: {exit: beep(3)}
