# violated never bites (with tight)
# violated the work can always be done (with tight)
machine: watchdog
doc: Only timing keeps the dog from biting. The longest job ends at the very instant at which it would.
tick: 1us
params:
  patience: duration = 1799999999us
presets:
  tight: {patience: 1799999998us}
timers: [dog]
events: [job, early]
enter: start(dog, patience)
transitions:
  - {on: dog.expired, to: reset}
states:
  idle:
    enter: start(dog, patience)
    transitions:
      - {on: job, to: fetch}
      - {after: 10min, to: idle}
  fetch:
    transitions:
      - {on: early, to: work}
      - {after: "random(1ms, 5min)", to: work}
  work:
    transitions: [{after: 15min, to: idle}]
  reset: {final: true}
checks:
  never bites: {always: not in(reset)}
  the work can always be done: {recoverable: in(work)}
