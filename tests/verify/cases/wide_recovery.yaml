# violated the debt can always be paid off (with usurer)
machine: wide_recovery
doc: The way back may take four thousand million steps.
params:
  ceiling: u32 = 4294967295
presets:
  usurer: {ceiling: 4000000000}
vars:
  debt: u32
events:
  borrow: {amount: u32}
  work:
states:
  idle:
    transitions:
      - {on: borrow, if: debt == 0, do: debt = event.amount}
      - {on: work, if: debt <= ceiling, to: working}
  working:
    transitions: [{after: 1s, do: debt -= 1, to: idle}]
checks:
  the debt can always be paid off: {recoverable: debt == 0}
