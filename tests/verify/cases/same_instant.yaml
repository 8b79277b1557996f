# violated never fires on a released trigger
machine: same_instant
doc: Only an update that lets go at the very instant of the deadline gets there.
inputs:
  trigger: bool
timers: [charge]
states:
  idle:
    transitions: [{on: trigger.rise, do: "start(charge, 750ms)", to: charging}]
  charging:
    transitions:
      - {on: trigger.fall, if: running(charge), to: idle}
      - {on: trigger.fall, to: misfire}
      - {on: charge.expired, to: idle}
  misfire:
    transitions: [{after: 1s, to: idle}]
checks:
  never fires on a released trigger: {never: {from: charging, to: misfire}}
