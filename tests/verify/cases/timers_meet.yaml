# violated the lamps never flash together (with coprime)
# violated they can flash together (with the defaults)
machine: timers_meet
doc: Two lamps flash for a microsecond each. Periods of 9973 and 9967 bring them together after more than a minute.
tick: 1us
params:
  slow: duration = 9972us
  fast: duration = 9966us
presets:
  coprime: {slow: 9973us, fast: 9967us}
parallel: true
states:
  left:
    transitions: [{every: slow, to: left.lit}]
    states:
      dark:
      lit: {transitions: [{after: 1us, to: dark}]}
  right:
    states:
      waiting: {transitions: [{after: 3us, to: going}]}
      going:
        transitions: [{every: fast, to: going.lit}]
        states:
          dark:
          lit: {transitions: [{after: 1us, to: dark}]}
checks:
  the lamps never flash together: {always: not (in(left.lit) and in(going.lit))}
  they can flash together: {reachable: in(left.lit) and in(going.lit)}
  both can always be dark: {recoverable: in(left.dark) and in(going.dark)}
