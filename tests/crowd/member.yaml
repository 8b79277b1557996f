machine: member
doc: What the machines of the crowd tests have in common. On its own it has no clock.
limits: {steps: 40, raised: 2}

params:
  pace: 1..5000 = 70
presets:
  slow: {pace: 3001}
inputs:
  held: bool
vars:
  charges: u8
events:
  # These fields are named like the parameters of the crowd's own functions.
  poke: {id: u8, crowd: bool}
  nudge:
  break_down:
actions:
  report: {what: u8, lateness: duration}
queries:
  lucky: {returns: bool}
outputs:
  age: duration = 0
  left: duration = 0

exit: report(0, late)
states:
  idle:
    enter: report(1, late)
    transitions:
      - {on: poke, if: event.crowd, do: charges = event.id % 8, to: working}
      - {on: break_down, to: spinning}
      - {if: held and lucky() and charges == 0, do: charges = pace % 5 + 1, to: working}
  working:
    enter: report(2, late)
    transitions:
      - {on: nudge, to: idle}
  spinning:
    doc: More steps than the limit allows.
    transitions:
      - {if: charges < 200, do: charges += 1, to: spinning}
      - {to: idle}
