machine: Door_2
context: struct owner
events:
  e1: {}
actions:
  a1: {}
  a2: {}
transitions:
  - {on: e1, to: s3}
  - {on: e1, to: s3}
states:
  s1:
    enter: a2()
    transitions:
      - {on: e1, do: a1(), to: s3}
      - {on: e1, to: s4}
  s2:
    transitions:
      - {on: e1, do: a2(), to: s1}
      - {on: e1, do: a2()}
      - {on: e1, to: s4}
  s3:
    enter: a2()
    transitions:
      - {on: e1, do: a1(), to: s1}
      - {on: e1, to: s4}
  s4:
    enter: a1()
    transitions:
      - {on: e1, to: s4}
      - {on: e1, do: a2(), to: s3}
      - {on: e1, do: a1(), to: s1}
  s5:
    enter: a1()
    exit: a1()
    transitions:
      - {on: e1, do: a1(), to: s4}
      - {on: e1, to: s4}
      - {on: e1, to: s5}
