machine: corners
doc: Expressions whose C once drew a warning or an error. Its tests run as C++ too, with warnings as errors.

inputs:
  flag: bool
  level: u8
vars:
  pointer: ptr
events: [go]

outputs:
  never: bool = flag and level == 1 and level == 2
  always: bool = flag or level != 1 or not (2 == level)
  nowhere: bool = flag and in(only) and in(other)
  sometimes: bool = flag and level == 1 and 1 == level

states:
  only:
    during:
      go: pointer = select(flag, select(not flag, null, null), null)
    transitions: [{after: 1s, to: other}]
  other: {final: true}

tests:
  a choice between nulls is null: |
    send go
    expect pointer == null
  tests that exclude each other are decided: |
    set flag=true level=1
    expect sometimes and always and not never and not nowhere
    set flag=false
    expect always
