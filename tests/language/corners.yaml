machine: corners
doc: Expressions whose C once drew a warning or an error. Its tests run as C++ too, with warnings as errors.

inputs:
  flag: bool
vars:
  pointer: ptr
events: [go]

states:
  only:
    during:
      go: pointer = select(flag, select(not flag, null, null), null)

tests:
  a choice between nulls is null: |
    send go
    expect pointer == null
