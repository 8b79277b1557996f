# violated the spell never outlasts its ward (with brief)
machine: stun_keeps_time
params:
  ward_time: duration = 2h
presets:
  brief: {ward_time: 1h}
vars:
  stun_time: duration
  stuns: 0..3
timers: [ward]
events:
  cast:
  stun: {time: duration}
states:
  able:
    transitions:
      - {on: stun, if: stuns < 3, do: "stuns += 1; stun_time = min(event.time, 20min)", to: stunned}
    states:
      resume: {history: deep, keep_time: true}
      ready: {transitions: [{on: cast, do: "stuns = 0; start(ward, ward_time)", to: casting}]}
      casting: {transitions: [{after: 3s, to: ready}]}
  stunned: {transitions: [{after: stun_time, to: resume}]}
checks:
  the spell never outlasts its ward: {always: running(ward) or not in(casting)}
  can always be ready: {recoverable: in(ready)}
