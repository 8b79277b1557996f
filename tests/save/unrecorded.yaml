machine: unrecorded
doc: A history beside regions, in a state that acts without being left.
events: [tap, swap]
actions: [blink]

states:
  single:
    transitions:
      - {on: tap, do: blink()}
      - {every: 1s, do: blink()}
      - {on: swap, to: double}
    states:
      only: {}
      back: {history: shallow}
  double:
    parallel: true
    transitions: [{on: swap, to: back}]
    states: {left: {}, right: {}}
