machine: Door_2
inputs:
  in1: bool = true
  in2: bool
  in3: i16
  in4: bool
events:
  e1: {}
  e2: {}
  e3: {}
  e4: {}
  e5: {}
actions:
  a1: {}
  a2: {}
  a3: {}
  a4:
    f2: u16
    f4: u32
transitions:
  - {on: e5, if: in1}
parallel: true
states:
  s1:
    transitions:
      - {on: e2, to: s3, reenter: true}
      - {on: s7.done, to: [s2, s13]}
      - {on: e2, if: in4, to: s2}
      - {on: done, to: s7}
    states:
      s2:
        transitions:
          - {on: [s7.done, e5, s4.done]}
          - {on: e2, to: s2}
      s3:
        final: true
  s4:
    transitions:
      - {on: e4, if: in2, to: [s5, s1, s7]}
      - {on: done, to: h5}
    states:
      s5:
        during:
          e2: a3()
        transitions:
          - {on: e3, if: 3 < in3, to: s6}
      s6:
        transitions:
          - {on: s7.done, if: 5 <= in3, to: s6, reenter: true}
        final: true
  s7:
    transitions:
      - {on: s7.done, to: s12}
    initial: s14
    states:
      h4:
        history: deep
      h5:
        history: deep
      s8:
        transitions:
          - {on: e3, to: s8}
          - {on: e3, if: in3 >= in3, to: h4}
          - {on: [e1, s7.done, e5], if: in2, to: h1}
      s9:
        during:
          e2: "a4((in3 << in3), min(in3, in3))"
          e4: a2()
        transitions:
          - {on: e1, if: in1, to: [s4, s11]}
          - {on: done, to: s2}
        initial: h1
        states:
          h2:
            history: shallow
          h1:
            history: deep
            default: s10
          s10:
            transitions:
              - {on: e3, to: h2}
          s11:
            final: true
      s12:
        transitions:
          - {on: s7.done, if: [in2, 4294967297 != in3], to: h2, reenter: true}
          - {on: e2, if: in1, to: h5}
        states:
          s13:
            transitions:
              - {on: s7.done, to: h2}
          s14:
            transitions:
              - {on: [e4, e5, s4.done], if: in3 >= 6}
          h3:
            history: shallow
          s15:
            final: true
      s16:
        final: true
