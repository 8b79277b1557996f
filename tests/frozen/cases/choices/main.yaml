machine: m
context: struct owner
limits:
  steps: 40
events:
  e1: {}
actions:
  a1: {}
  a2:
    f5: bool
params:
  p1: i8 = 33
  p2: duration = 3ms
vars:
  v1: bool
  v2: bool = (true != v1)
  v3: bool
  v4: 0..3 = p1
enter: a1()
states:
  s1:
    enter: [v4 &= ((-1) / v4), v1 = (p1 != 4294967296)]
    transitions:
      - {on: e1, if: v3, to: s4}
      - {after: p2, if: v1, to: s4}
  s2:
    transitions:
      - {after: p2, to: h1}
    states:
      s3:
        transitions:
          - {on: e1, to: h1}
          - {after: p2}
          - {on: e1, if: v3 || v1, to: h1}
      h1:
        history: deep
  s4:
    enter: v3 = (v1 == v1)
    transitions:
      - {on: e1, to: s2}
      - {on: e1}
      - {on: done, to: s1}
    steps:
      - {name: s5, wait: p2}
      - {name: s6, transitions: [{after: 2ms, to: h1}]}
      - {name: s7, wait: 5ms}
