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
events: [up, down, jump]
attributes:
  byte: i8 = -1
  word: i16 = -300
  long: u32 = 70000
  real: f32 = 0.5
outputs:
  speed: f32 = ratio[gear]
  pause: duration = shift_time[gear]

states:
  a: {attributes: {byte: 1, word: 301, long: 1, real: 1.5}, transitions: [{on: up, to: c}, {on: down, to: f}]}
  b: {attributes: {byte: 2, word: 3, long: 80000, real: 2.5}, transitions: [{on: up, to: e}, {on: down, to: a}]}
  c: {transitions: [{on: up, to: b}, {on: down, to: g}]}
  d: {transitions: [{on: up, to: g}, {on: down, to: b}]}
  e: {transitions: [{on: up, to: d}, {on: down, to: c}]}
  f: {transitions: [{on: up, to: a}, {on: down, to: e}]}
  g: {transitions: [{on: up, to: f}, {on: down, to: d}, {on: jump, do: gear = third; PORTB += 1, to: a}]}
