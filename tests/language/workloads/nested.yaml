# In the original, a transition to an ancestor does not leave that ancestor. In pawl it does, so
# s1_d, s11_d, s11_h, s211_d and s211_h name the ancestor's first child, which gives the same calls.
machine: nested
doc: Samek's test chart, with every kind of transition over four levels.
context: struct tally

vars:
  foo: bool
events: [a, b, c, d, e, f, g, h, i]
actions: [enter_s, enter_s1, enter_s11, enter_s2, enter_s21, enter_s211,
          exit_s, exit_s1, exit_s11, exit_s2, exit_s21, exit_s211,
          s_e, s_i, s1_a, s1_b, s1_c, s1_d, s1_f, s1_i, s11_d, s11_g, s11_h,
          s2_c, s2_f, s2_i, s21_a, s21_b, s21_g, s211_d, s211_h]

initial: s2
states:
  s:
    enter: enter_s()
    exit: exit_s()
    transitions:
      - {on: e, do: s_e(), to: s11}
      - {on: i, if: foo, do: foo = false; s_i()}
    states:
      s1:
        enter: enter_s1()
        exit: exit_s1()
        transitions:
          - {on: a, do: s1_a(), to: s1}
          - {on: b, do: s1_b(), to: s11}
          - {on: c, do: s1_c(), to: s2}
          - {on: d, if: not foo, do: foo = true; s1_d(), to: s1}
          - {on: f, do: s1_f(), to: s211}
          - {on: i, do: s1_i()}
        states:
          s11:
            enter: enter_s11()
            exit: exit_s11()
            transitions:
              - {on: d, if: foo, do: foo = false; s11_d(), to: s11}
              - {on: g, do: s11_g(), to: s211}
              - {on: h, do: s11_h(), to: s1}
      s2:
        enter: enter_s2()
        exit: exit_s2()
        transitions:
          - {on: c, do: s2_c(), to: s1}
          - {on: f, do: s2_f(), to: s11}
          - {on: i, if: not foo, do: foo = true; s2_i()}
        states:
          s21:
            enter: enter_s21()
            exit: exit_s21()
            transitions:
              - {on: a, do: s21_a(), to: s21}
              - {on: b, do: s21_b(), to: s211}
              - {on: g, do: s21_g(), to: s1}
            states:
              s211:
                enter: enter_s211()
                exit: exit_s211()
                transitions:
                  - {on: d, do: s211_d(), to: s211}
                  - {on: h, do: s211_h(), to: s1}
