# violated no call ends in PAWL_LOOP
# violated never goes right
machine: endless_choice
doc: No call that gets here ever ends, and its steps count all the same.
events: [go]
states:
  idle: {transitions: [{on: go, to: pick}]}
  pick:
    choose: random
    options: [{to: left}, {to: right}]
  left: {transitions: [{to: pick}]}
  right: {transitions: [{to: pick}]}
checks:
  never goes right: {never: {from: pick, to: right}}
  never goes back: {never: {from: pick, to: idle}}
