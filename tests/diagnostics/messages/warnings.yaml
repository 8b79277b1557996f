machine: enemy
inputs: {hp: u8 = 10}
events: [stun, flee]
actions: [drop_loot]
transitions:
  - {if: hp == 0, to: dead}
  - {on: stun, to: stunned}
states:
  walking:
  stunned:
    transitions: [{after: 1s, if: hp >= 0, to: walking}]
  dead:
    enter: drop_loot()
