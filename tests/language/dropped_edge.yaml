machine: dropped_edge
doc: gcc once took the queue of edges in the size form for uninitialised.

inputs: {unused: bool, button: bool = true}
actions: {inner: {level: i8}, outer: , spin: {level: i8, time: duration}}

states:
  top:
    states:
      middle:
        states:
          parent:
            transitions:
              - {on: button.rise, do: outer()}
              - {do: "spin(0, 5ms)"}
            states:
              first:
                enter: drop(unused.rise)
                transitions: [{on: button.rise, do: inner(-1)}]
              second: {}
