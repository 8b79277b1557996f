machine: marks
doc: Every mark that a diagram has.

inputs:
  armed: bool
vars:
  hp: u8 = 10
events: [hit, heal, pause, resume, reset, ambush]
actions: [beep]

transitions:
  - {on: reset, to: playing}
states:
  playing:
    parallel: true
    enter: beep()
    transitions:
      - {if: hp == 0, to: over, override: true}
      - {on: pause, to: paused}
      - {on: heal, do: hp += 1}
    states:
      last: {history: deep}
      legs:
        transitions:
          - {after: 10s, to: legs}
        states:
          stand:
            transitions:
              - {on: hit, do: hp -= 1, to: dodge}
          dodge:
            choose: random
            options: [{to: stand, weight: 3}, {to: roll, if: armed, max_streak: 1}]
          roll:
            doc: Cannot be hit.
            defer: [hit]
            transitions:
              - {name: landed, after: 400ms, to: stand}
      arms:
        states:
          lowered:
            transitions:
              - {if: armed, to: raised}
          raised:
            transitions:
              - {if: not armed, to: arms}
  paused:
    transitions:
      - {on: resume, to: last}
      - {on: ambush, to: [roll, raised]}
  over: {final: true}
