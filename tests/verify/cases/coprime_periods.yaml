# violated the door always opens again (with stuck)
machine: coprime_periods
doc: Three lamps whose periods drift apart for days, beside a door that has nothing to do with them.
params:
  latches: bool
presets:
  stuck: {latches: true}
events: [push]
parallel: true
states:
  red:
    states:
      red_on: {transitions: [{after: 997ms, to: red_off}]}
      red_off: {transitions: [{after: 1009ms, to: red_on}]}
  green:
    states:
      green_on: {transitions: [{after: 751ms, to: green_off}]}
      green_off: {transitions: [{after: 2ms, to: green_on}]}
  blue:
    states:
      blue_on: {transitions: [{after: 613ms, to: blue_off}]}
      blue_off: {transitions: [{after: 16ms, to: blue_on}]}
  door:
    states:
      shut: {transitions: [{after: 10min, to: open}]}
      open:
        transitions:
          - {on: push, if: latches, to: latched}
          - {after: 7s, to: shut}
      latched:
checks:
  the door always opens again: {recoverable: in(open)}
  red always comes on again: {recoverable: in(red_on)}
