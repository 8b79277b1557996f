machine: Door_2
events:
  e1: {}
  e2: {}
  e3: {}
  e4: {}
  e5: {}
  e6: {}
  e7: {}
actions:
  a1: {}
  a2: {}
  a3: {}
transitions:
  - {on: e3}
  - {on: e7, to: s38}
states:
  s1:
    transitions:
      - {on: e3, to: s8}
      - {on: e7}
      - {on: [e1, e7, e4]}
    states:
      s2:
        exit: a1()
        states:
          s3:
            transitions:
              - {on: e7, to: s19}
      s4:
        transitions:
          - {on: [e3, e1, e6]}
          - {on: e4, to: s2}
        states:
          s5:
            transitions:
              - {on: e6, to: s5}
              - {on: [e1, e3]}
  s6:
    states:
      s7:
        transitions:
          - {on: e3, to: s38}
        states:
          s8:
            exit: a1()
            transitions:
              - {on: e1, to: s47}
          s9:
            exit: a2()
            transitions:
              - {on: e1, to: s5}
              - {on: e2, to: s8}
          s10:
            transitions:
              - {on: e2, to: s21}
              - {on: [e5, e2]}
              - {on: e6, to: s36}
      s11:
        exit: a1()
        transitions:
          - {on: [e1, e6], to: s2}
          - {on: e5, to: s12}
        initial: s13
        states:
          s12:
            exit: a1()
            transitions:
              - {on: e6, to: s13}
          s13:
            transitions:
              - {on: e5, to: s42}
              - {on: e1, to: s42}
  s14:
    transitions:
      - {on: e7, to: s23}
    states:
      s15:
        transitions:
          - {on: [e4, e2], to: s4}
          - {on: e4, to: s15}
          - {on: e3, to: s16}
        states:
          s16:
            states:
              s17:
                transitions:
                  - {on: e4, to: s14}
                  - {on: e1, to: s18}
              s18:
                states:
                  s19:
                    transitions:
                      - {on: [e2, e3, e7], to: s19}
                      - {on: e7, to: s11}
                      - {on: e7, to: s14}
                    initial: s20
                    states:
                      s20:
                        transitions:
                          - {on: e5, to: s47}
              s21:
                transitions:
                  - {on: e4, to: s21}
          s22:
            exit: a2()
            transitions:
              - {on: e1, to: s16}
            states:
              s23:
                transitions:
                  - {on: e5, to: s23}
                  - {on: e3, to: s38}
                  - {on: e7, to: s45}
      s24:
        states:
          s25:
            transitions:
              - {on: e6, to: s29}
            states:
              s26:
                transitions:
                  - {on: e7, to: s35}
                  - {on: [e4, e2], to: s26}
                  - {on: e6, to: s26}
                states:
                  s27:
                    transitions:
                      - {on: e2, to: s27}
                      - {on: e2, to: s36}
          s28:
            exit: a1()
            transitions:
              - {on: [e7, e5], to: s29}
              - {on: e7, to: s21}
          s29:
            transitions:
              - {on: [e6, e2, e5], to: s47}
  s30:
    exit: a2()
    transitions:
      - {on: e6, to: s31}
      - {on: e6, to: s30}
      - {on: e2}
    states:
      s31:
        exit: a3()
        states:
          s32:
            transitions:
              - {on: e1, to: s32}
              - {on: e4, to: s16}
              - {on: e2, to: s33}
          s33:
            transitions:
              - {on: e7, to: s38}
      s34:
        exit: a3()
        transitions:
          - {on: e6, to: s17}
        initial: s36
        states:
          s35:
            transitions:
              - {on: e5, to: s36}
              - {on: e1, to: s36}
          s36:
            transitions:
              - {on: e3, to: s35}
          s37:
            transitions:
              - {on: e3, to: s37}
              - {on: e6, to: s49}
              - {on: e2}
  s38:
    exit: a1()
    states:
      s39:
        transitions:
          - {on: [e1, e2], to: s39}
          - {on: e1, to: s41}
          - {on: e7, to: s21}
        states:
          s40:
            exit: a3()
            transitions:
              - {on: e5, to: s40}
              - {on: e1, to: s34}
      s41:
        transitions:
          - {on: e6, to: s44}
          - {on: [e2, e5]}
          - {on: e4, to: s42}
        states:
          s42:
            transitions:
              - {on: [e3, e7, e5]}
          s43:
            transitions:
              - {on: e7, to: s44}
              - {on: [e4, e5, e3], to: s48}
          s44:
            exit: a3()
            transitions:
              - {on: e5, to: s43}
              - {on: e2, to: s40}
  s45:
    exit: a3()
    initial: s46
    states:
      s46:
        transitions:
          - {on: e6, to: s48}
          - {on: e6, to: s49}
          - {on: e4, to: s49}
        states:
          s47:
            transitions:
              - {on: e5, to: s48}
              - {on: e1, to: s47}
          s48:
            transitions:
              - {on: e5, to: s34}
              - {on: e4, to: s47}
      s49:
        transitions:
          - {on: e6, to: s49}
