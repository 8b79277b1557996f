machine: m
limits:
  steps: 40
inputs:
  in1: bool = true
  in2: bool = true
events:
  e1: {}
actions:
  a1: {}
  a2:
    f4: i8
    f1: 0..1
  a3:
    f4: i8
    f2: duration
  a4: {}
vars:
  v1: bool = in2
  v2: bool = (in1 and v1)
timers: [t1]
defer: [e1]
transitions:
  - {on: [t1.expired, e1], to: s4}
  - {on: t1.expired, to: s3}
states:
  s1:
    defer: [e1]
    transitions:
      - {on: e1, do: "start(t1, select(v2, remaining(t1), remaining(t1)))", to: s4}
  s2:
    exit: ["start(t1, 3ms)", "v2 = select(in2, v2, running(t1))"]
    transitions:
      - {on: t1.expired, to: s6}
      - {on: t1.expired, do: v1 = running(t1), to: s6}
      - {on: t1.expired, do: "v2 = select(running(t1), v1, v2)", to: s5}
  s3:
    exit: [raise(e1), v1 = false]
    transitions:
      - {on: e1, to: s7}
  s4:
    exit: v2 = (v2 || running(t1))
    transitions:
      - {on: e1, to: s1}
      - {on: [e1, t1.expired], do: [drop(e1), a1()], to: s9}
  s5:
    exit: ["start(t1, clamp(remaining(t1), remaining(t1), remaining(t1)))", v2 = (remaining(t1) < remaining(t1))]
    transitions:
      - {on: t1.expired, do: stop(t1)}
      - {on: t1.expired, do: "start(t1, 2ms)", to: s10}
      - {on: e1, do: "start(t1, 1ms)", to: s7}
  s6:
    transitions:
      - {on: [t1.expired, e1], do: v1 = (remaining(t1) == remaining(t1)), to: s4}
  s7:
    transitions:
      - {on: [e1, t1.expired], do: "a2(6, 1)", to: s1}
  s8:
    transitions:
      - {on: e1, do: raise(e1), to: s5}
      - {on: t1.expired, to: s1}
  s9:
    defer: [e1]
    transitions:
      - {on: e1, do: "start(t1, 2ms)", to: s6}
  s10:
    transitions:
      - {on: e1, to: s1}
      - {on: t1.expired, do: ["start(t1, (remaining(t1) + remaining(t1)))", raise(e1)], to: s10}
      - {on: t1.expired, to: s8}
