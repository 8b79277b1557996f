machine: gun
events:
  e1: {}
  e2: {}
  e3: {}
  e4: {}
  e5: {}
  e6: {}
  e7: {}
  e8: {}
actions:
  a1: {}
  a2: {}
  a3: {}
  a4: {}
  a5:
    f2: bool
    f4: i8
queries:
  q1:
    returns: i16
  q2:
    returns: i32
vars:
  v1: i16 = 0
  v2: i32 = (v1 & v1)
  v3: duration = 1ms
  v4: 0..256 = (v2 / v2)
states:
  s1:
    exit: a2()
    states:
      s2:
        exit: "v4 &= clamp(v1, v4, 5)"
        transitions:
          - {on: e6, if: q2() >= q1(), do: [{if: v3 != 0ms, then: [v3 -= (-v3)]}], to: s3}
        states:
          s3:
            transitions:
              - {on: e8, do: [v3 -= (v3 + v3), a1()], to: s13, override: true}
              - {on: e8, if: in(s8), to: s3}
      s4:
        exit: v2 %= (v2 << 1)
        transitions:
          - {on: e1, if: in(s10), to: s5}
          - {on: e6, if: v3 == v3, to: s14, override: true}
          - {on: e5, if: in(s10), to: s13, override: true}
        states:
          s5:
            exit: v1 -= 1
            transitions:
              - {on: e6, do: [v3 += 0ms, a4()], to: s5}
              - {on: e7, to: s13}
  s6:
    states:
      s7:
        transitions:
          - {on: [e8, e4], if: in(s4), do: "v4 = max(v1, q1())", to: s9}
          - {on: e1, to: s8, override: true}
      s8:
        transitions:
          - {on: e4, to: s9}
      s9:
        transitions:
          - {on: e3, do: "a5((3 != q1()), v2)", to: s7, override: true}
  s10:
    transitions:
      - {on: e3, to: s12}
    states:
      s11:
        transitions:
          - {on: [e1, e2], to: s11}
          - {on: e3, do: [v4 /= (~q2()), v2 |= v2], to: s11}
          - {on: e8, to: s4}
        states:
          s12:
            exit: a2()
            transitions:
              - {on: e3, do: a1(), to: s12}
      s13:
        states:
          s14:
            exit: [a2(), v2 &= (v1 / (-1))]
            transitions:
              - {on: e4, to: s3}
