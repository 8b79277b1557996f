# violated the battery can always fill (with worn)
machine: refill_beside_timers
doc: A var needs hundreds of steps to refill, beside timers whose periods drift apart.
params:
  charges_below: u16 = 900
presets:
  worn: {charges_below: 20}
inputs:
  button: bool
vars:
  charge: 0..900
events:
  draw: {amount: u16}
timers: [settle, lockout]
parallel: true
states:
  battery:
    transitions:
      - {on: draw, do: "charge -= event.amount; start(settle, 457ms)"}
      - {every: 130ms, if: charge < charges_below and not running(settle), do: charge += 3}
  arm:
    states:
      parked: {transitions: [{on: button.rise, if: not running(lockout), to: out}]}
      out: {defer: {button.rise: 90ms}, transitions: [{after: 611ms, to: back}]}
      back: {transitions: [{on: button.rise, to: out}, {after: 277ms, do: "start(lockout, 5s)", to: parked}]}
checks:
  the battery can always fill: {recoverable: charge == 900}
