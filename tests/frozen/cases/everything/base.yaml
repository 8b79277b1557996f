machine: gun
tick: 35hz
limits:
  steps: 40
enums:
  kind1s: [v0, v1, v2, v3]
  statics: [v0, v1]
events:
  leaf: {}
actions:
  a1: {}
  a2: {}
  a3: {}
  offsetof: {}
vars:
  inline: "bool[statics] = false"
  v1: f32 = 0.5
  goto: bool = (0.5 > v1)
  count: "f32[kind1s] = ((-1) * v1)"
  dt: f32 = (-v1)
  advance: u8 = 9
timers: [t1]
conditions:
  char: "max(0, 2) > select(inline[select(goto, statics.v0, statics.v0)], (-2), (-65535))"
  j0: in(bool)
outputs:
  index: f32 = 1.5
enter:
  - drop(leaf)
  - drop(t1.expired)
  - {if: "kind1s.v1 != select(running(t1), kind1s.v1, kind1s.v0)", then: [{if: true and !running(t1), then: [a2()]}]}
defer: [leaf]
transitions:
  - {for: "min(abs(remaining(t1)), min(remaining(t1), 3ticks))", if: "dt >= count[kind1s.v2]", to: switch, name: first}
initial:
  to: result
  do: [a3(), "inline[statics.v0] = (select(j0, kind1s.v2, kind1s.v0) != select(char, kind1s.v2, kind1s.v0))", raise(leaf)]
states:
  as:
    enter: "start(t1, 8ticks)"
    transitions:
      - {if: [advance > 0, goto], do: [advance -= 1, v1 *= 100.0], to: restrict}
      - {on: t1.expired, do: ["start(t1, clamp(remaining(t1), 1ticks, 2ticks))", "count[kind1s.v2] = dt"], to: size_t}
    states:
      result:
        enter:
          - {if: "true and !inline[statics.v0]", then: [{if: in(main), then: [{if: in(result), then: [{if: "inline[statics.v1]", then: [drop(t1.expired)], else: ["start(t1, max((6 * 2ticks), (remaining(t1) - remaining(t1))))"]}]}], else: [raise(leaf)]}], else: ["start(t1, 8ticks)"]}
        transitions:
          - {on: leaf, if: in(result), do: "v1 += ((count[kind1s.v2] / 6) + max(dt, v1))", to: namespace}
      s1:
        enter: "start(t1, 2ticks)"
        exit: "start(t1, (((-2) * remaining(t1)) - (8ticks * v1)))"
        choose: cycle
        options:
          - {to: s1, if: 0 == v1, weight: 0}
      namespace:
        enter:
          - {if: remaining(t1) != remaining(t1), then: ["start(t1, 2ticks)"], else: [{if: running(t1) == in(signed), then: ["start(t1, ((5 << 6) * (2ticks + remaining(t1))))"]}]}
        defer: [t1.expired]
        transitions:
          - {on: t1.expired, do: [dt *= (dt - float(5)), {if: v1 < dt, then: ["count[select(goto, kind1s.v2, kind1s.v1)] *= 0.0"], else: [goto = false]}, {if: goto, then: ["start(t1, 5ticks)"]}], to: main, name: first}
      restrict:
        history: shallow
        keep_time: true
  s2:
    transitions:
      - {if: ["(0ticks / 3ticks) <= min(v1, (-3.25))"], to: size_t}
  size_t:
    transitions:
      - {for: 3ticks, if: char, do: "inline[statics.v0] = (true and !select(in(restrict), in(namespace), char))", to: due}
      - {on: bool.done, if: "(1.5 - v1) < (2.5 - v1)", do: "start(t1, 8ticks)", to: switch}
    initial:
      to: due
      do: "dt = select((not goto), 0.1, v1)"
    states:
      bool:
        transitions:
          - {on: done, to: switch, name: first}
        initial: switch
        states:
          switch:
            history: shallow
            keep_time: true
          child:
            enter:
              - {if: "(2.5 - 0.5) > (6 * count[kind1s.v2])", then: [{if: j0, then: [raise(leaf)]}]}
              - a1()
            transitions:
              - {on: t1.expired, to: signed}
              - {on: leaf, do: [{if: 1 == v1, then: [{if: "min(remaining(t1), 5ticks) == (0ticks / 1)", then: [a3()], else: [raise(leaf)]}], else: [raise(leaf)]}], to: child}
          signed:
            enter:
              - {if: goto && j0, then: [a1()], else: [a2()]}
            exit: "goto = ((8ticks * count[kind1s.v0]) <= (-0ticks))"
            transitions:
              - {on: [leaf, bool.done, t1.expired], if: "(5 & 5) < (v1 / 2)", do: v1 = dt, to: signed}
            final: true
      main:
        history: shallow
        keep_time: true
      due:
        enter:
          - {if: abs(2ticks) == abs(remaining(t1)), then: [drop(t1.expired)]}
        exit:
          - {if: "(count[kind1s.v0] != count[kind1s.v2]) or inline[statics.v1]", then: ["count[kind1s.v1] *= min(select(inline[statics.v1], dt, v1), (-3.25))"], else: [stop(t1)]}
        transitions:
          - {on: bool.done, if: "((-2) & (-2)) < clamp(dt, dt, count[kind1s.v2])", to: switch}
