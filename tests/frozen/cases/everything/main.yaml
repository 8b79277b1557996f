extends: base.yaml
machine: derived
transitions:
  - {for: "min(abs(remaining(t1)), min(remaining(t1), 3ticks))", if: "dt >= count[kind1s.v2]", to: switch, name: first}
states:
  as:
    transitions:
      - {on: bool.done, if: char, to: s2}
    states:
      result:
        transitions:
          - {for: 8ticks, if: j0, do: raise(leaf), to: signed}
      s1: {}
      namespace:
        transitions:
          - {on: bool.done, to: restrict}
          - {on: t1.expired, do: [dt *= (dt - float(5)), {if: v1 < dt, then: ["count[select(goto, kind1s.v2, kind1s.v1)] *= 0.0"], else: [goto = false]}, {if: goto, then: ["start(t1, 5ticks)"]}], to: main, name: first}
      restrict: {}
  s2:
    transitions:
      - {on: bool.done, do: [v1 *= v1, "inline[statics.v1] = (dt != (v1 * dt))"], to: s2}
  size_t:
    transitions:
      - {on: bool.done, do: ["start(t1, ((remaining(t1) / 1) / select(j0, (-1), 6)))", "v1 = (select(inline[statics.v1], remaining(t1), remaining(t1)) / max(6ticks, remaining(t1)))"], to: main}
    states:
      bool:
        transitions:
          - {on: leaf, if: in(restrict), do: "inline[statics.v0] = (select(j0, kind1s.v2, kind1s.v3) != select(goto, kind1s.v2, kind1s.v0))"}
          - {remove: true, name: first}
        states:
          switch: {}
          child:
            transitions:
              - {if: [advance > 0, in(bool)], do: [advance -= 1, {if: "select(running(t1), running(t1), goto)", then: ["start(t1, 3ticks)"]}], to: as}
          signed: {}
      main: {}
      due: {}
