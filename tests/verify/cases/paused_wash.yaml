# violated the wash ends on the night rate (with late)
machine: paused_wash
doc: A kept timer with millions of values, and a margin of minutes.
params:
  night: duration = 2h
presets:
  late: {night: 100min}
vars:
  openings: 0..3
events: [open]
states:
  shut:
    transitions: [{on: open, if: openings < 3, do: openings += 1, to: ajar}]
    states:
      resume: {history: deep, keep_time: true}
      washing: {transitions: [{after: 70min, to: spinning}]}
      spinning: {transitions: [{after: 20min, to: done}]}
  ajar: {transitions: [{after: 5min, to: resume}]}
  done: {final: true}
  day_rate: {final: true}
transitions: [{after: night, to: day_rate}]
checks:
  the wash ends on the night rate: {always: not in(day_rate)}
