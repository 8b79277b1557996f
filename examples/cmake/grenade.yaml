machine: grenade
doc: A fuse with something at its end.
extends: fuse.yaml
actions:
  explode: {damage: u8}
states:
  spent: {enter: explode(80)}
