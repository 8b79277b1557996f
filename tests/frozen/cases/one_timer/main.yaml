machine: gun
tick: 1s
events:
  e1: {}
  e2: {}
actions:
  a1:
    f3: bool
  a2:
    f1: u32
    f3: bool
  a3: {}
  a4: {}
  a5: {}
  lag:
    time: duration
params:
  p1: i8 = 0
  p2: duration = 8ticks
  p3: duration = 1ticks
vars:
  v1: u16
  fuel1: u8 = 9
doc: "Ends */ a comment??/\nand a line \\"
transitions:
  - {on: [e2, e1], to: s4}
states:
  s1:
    enter: [v1 *= (v1 / v1), a4()]
    transitions:
      - {on: e1, to: s3}
  s2:
    enter: v1 %= p1
    doc: "Ends */ a comment??/\nand a line \\"
    transitions:
      - {every: "clamp(p3, p3, 1ticks)"}
  s3:
    enter: [a5(), a5()]
    transitions:
      - {on: e2, to: s2}
      - {after: "clamp((p2 * 3), 1ticks, 1ticks)", to: s3}
  s4:
    enter: [v1 |= p1, v1 %= 0]
    transitions:
      - {after: p3, to: s1}
  s5:
    enter: [v1 |= 4, lag(late)]
    transitions:
      - {on: e2, to: s1}
      - {after: 1ticks, to: s2}
  s6:
    enter: [v1 += 1, lag(late)]
    transitions:
      - {after: p2, to: s3}
      - {on: e1, to: s6}
      - {on: e2, to: s2}
