# violated never pays out twice running (with loose)
# violated never jams
# violated the wheel always turns again
machine: rare_draw
params:
  guard: bool = true
presets:
  loose: {guard: false}
vars:
  roll: u32
  wins: 0..2
events: [spin]
states:
  idle:
    transitions: [{on: spin, do: "roll = random(0, 3999999999)", to: judge}]
  judge:
    transitions:
      - {if: roll == 1234567891 and (wins == 0 or not guard), do: wins += 1, to: wheel}
      - {do: wins = 0, to: wheel}
  wheel:
    choose: random
    options: [{to: idle, weight: 65535}, {to: jammed, if: wins > 0}]
  jammed: {final: true}
checks:
  never pays out twice running: {always: wins < 2}
  never jams: {never: {from: wheel, to: jammed}}
  can win: {reachable: wins == 1}
  the wheel always turns again: {recoverable: in(idle)}
