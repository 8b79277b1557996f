# violated no call ends in PAWL_LOOP
# violated never draws again
machine: random_loop
doc: Drawing again until the draw suits can go on for ever.
events: [go]
states:
  idle: {transitions: [{on: go, to: pick}]}
  pick:
    choose: random
    options: [{to: left}, {to: again}, {to: once_more}]
  again: {transitions: [{to: pick}]}
  once_more: {transitions: [{to: pick}]}
  left: {transitions: [{after: 1s, to: idle}]}
checks:
  never rests in the choice: {always: not in(pick)}
  never draws again: {never: {from: pick, to: once_more}}
  can always rest: {recoverable: in(idle)}
