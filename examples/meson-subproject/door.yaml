machine: door
doc: A hinge that shuts by itself.
extends: hinge.yaml
states:
  open:
    transitions: [{after: 3s, to: shut}]
