machine: Door_2
limits:
  steps: 40
events:
  e1: {}
  e2: {}
  e3: {}
actions:
  a1:
    f4: i8
    f3: bool
  a2: {}
  a3: {}
  a4: {}
  clock:
    time: duration
states:
  s1:
    doc: "Ends */ a comment??/\nand a line \\"
    transitions:
      - {after: "clamp(elapsed(s5), 13107ms, 13107ms)", to: s3}
  s2:
    transitions:
      - {if: [elapsed(s4) < 26214ms], to: s3}
      - {if: [in(s4)], to: s3}
  s3:
    states:
      s4:
        transitions:
          - {after: 104856ms, to: s3}
          - {on: [e3, e2], do: a4(), to: h2, override: true}
      h2:
        history: shallow
        keep_time: true
      h1:
        history: deep
        keep_time: true
      s5:
        transitions:
          - {on: e1, do: a3(), to: h1}
