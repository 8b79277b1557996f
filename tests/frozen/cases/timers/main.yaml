machine: Door_2
limits:
  steps: 40
inputs:
  inputs: bool
events:
  current: {}
  e1: {}
actions:
  size_t:
    new: bool
  union:
    f1: bool
  a1: {}
  busy: {}
  lag:
    time: duration
  clock:
    time: duration
params:
  p1: i16 = -32768
  id: i16 = -1
  due: duration = 511ms
vars:
  timers: i8 = abs(p1)
  v1: "u16 = clamp(timers, timers, (-1))"
  status: u32 = (p1 % p1)
  to: "duration = random(due, due)"
  this: u8 = 9
timers: [step]
outputs:
  o1: "-9..-2 = (~v1)"
parallel: true
states:
  vars:
    transitions:
      - {on: done, to: s2, override: true}
    states:
      s1:
        transitions:
          - {on: current, do: "start(step, due)", to: s1}
          - {for: due, if: inputs, do: stop(step), to: [PAWL_OK, s2]}
          - {after: 64ms, do: to = elapsed, to: s1}
      assert:
        transitions:
          - {on: [e1, current], if: inputs, to: [vars, PAWL_OK]}
          - {every: due, if: [192ms >= to, running(step)], do: [timers -= 1, clock(elapsed(s3))]}
      s2:
        final: true
  PAWL_OK:
    transitions:
      - {after: 129ms, do: v1 |= id, to: s3, override: true}
      - {on: done, do: "start(step, 127ms)", to: vars}
    states:
      s3:
        transitions:
          - {after: due, if: [running(step), elapsed >= 128ms], do: union((v1 > status)), to: NULL}
      NULL:
        final: true
