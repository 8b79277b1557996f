# violated the gate can always be passed (with slow)
machine: missed_window
doc: A soft-lock by timing alone. Whoever starts winding too late is locked out.
params:
  winding: duration = 20s
presets:
  slow: {winding: 20001ms}
timers: [gate]
events: [open, wind]
states:
  shut:
    transitions: [{on: open, do: "start(gate, 1min)", to: ajar}]
  ajar:
    transitions:
      - {on: wind, to: winding}
      - {after: 40s, to: shut}
  winding:
    transitions:
      - {after: winding, if: running(gate), to: through}
      - {on: gate.expired, to: locked_out}
  through:
    transitions: [{after: 1s, to: shut}]
  locked_out: {final: true}
checks:
  the gate can always be passed: {recoverable: in(through)}
