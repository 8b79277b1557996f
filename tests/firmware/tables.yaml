machine: tables
doc: Has a private table of every type, and switches that GCC would like to turn into tables.

enums:
  gear: [first, second, third, fourth, fifth]
params:
  ratio: f32[gear] = [3.5, 2.1, 1.4, 1.0, 0.8]
  shift_time: duration[gear] = [100ms, 200ms, 70s, 400ms, 500ms]
vars:
  gear: gear
  PORTB: u8
events: [a, b, c, d, e, f, shift]
attributes:
  byte: i8 = -1
  word: i16 = -300
  long: u32 = 70000
  real: f32 = 0.5
outputs:
  speed: f32 = ratio[gear]
  pause: duration = shift_time[gear]

parallel: true
states:
  by_event:
    states:
      p: {attributes: {byte: 1, word: 301, long: 1, real: 1.5}}
      q: {attributes: {byte: 2, word: 3, long: 80000, real: 2.5}}
      r:
      s:
      t:
      u:
    transitions: [{on: a, to: s}, {on: b, to: q}, {on: c, to: u}, {on: d, to: p}, {on: e, to: t}, {on: f, to: r}]
  by_state:
    states:
      p: {transitions: [{to: r}]}
      q: {transitions: [{to: t}]}
      r: {transitions: [{to: q}]}
      s: {transitions: [{to: v}]}
      t: {transitions: [{to: s}]}
      u: {transitions: [{to: p}]}
      v: {transitions: [{on: shift, do: gear = third; PORTB += 1, to: u}]}

tests:
  each table is read: |
    expect attribute byte=1
    expect attribute real=1.5
    send b
    expect attribute long=80000
    send c
    expect attribute word=-300
    send shift
    expect speed == 1.4 and pause == 70s and PORTB == 1
