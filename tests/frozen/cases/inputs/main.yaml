machine: gun
limits:
  steps: 1
  raised: 3
inputs:
  in1: bool
  in2: bool = true
  in3: i8
actions:
  a1:
    f2: u16
  a2:
    f1: bool
  a3:
    f5: 10..20
    f4: 0..3
  a4: {}
vars:
  v1: duration
  fuel1: u8 = 9
enter: "a3(in3, (in3 - in3))"
states:
  s1:
    enter: "v1 += min(v1, v1)"
    transitions:
      - {after: v1 / in3, to: s2}
      - {after: "max(v1, v1)", to: s2}
      - {if: [in1, v1 != v1], to: s6}
  s2:
    enter: a4()
    transitions:
      - {if: [in1, in1], to: s4}
  s3:
    transitions:
      - {after: 4ms}
      - {after: 3ms, to: s5}
  s4:
    enter: "v1 += select(in1, v1, v1)"
    transitions:
      - {after: 8ms, to: s5}
      - {after: "max(3ms, v1)", if: in2, to: s2}
      - {after: "clamp(select(in1, v1, 1ms), 1ms, 2ms)", to: s4}
  s5:
    transitions:
      - {if: [fuel1 > 0, in2 and true], to: s5, do: [fuel1 -= 1, v1 -= (0ms - v1)]}
      - {if: [not in1], to: s3}
  s6:
    transitions:
      - {after: 5ms, if: in1 and in1, to: s6}
