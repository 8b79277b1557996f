machine: fuse
events: [light]
states:
  safe:
    transitions: [{on: light, to: burning}]
  burning:
    transitions: [{after: 3s, to: spent}]
  spent: {final: true}
