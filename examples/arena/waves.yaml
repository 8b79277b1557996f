machine: waves
doc: The arena's director. Enemies come in packs, and every fifth wave is a boss.

context: struct World

params:
  first_wave: 1..255 = 1
  rest_time: duration = 3s
  pack_time: duration = 2500ms
vars:
  wave: u8 = first_wave
  packs_left: u8
queries:
  all_beaten: {returns: bool}
actions:
  send_pack: {wave: u8}
  send_boss: {wave: u8}
  reward:

states:
  resting:
    transitions:
      - {after: rest_time, if: wave % 5 == 0, do: send_boss(wave), to: clearing}
      - {after: rest_time, do: packs_left = 4 + wave, to: attacking}
  attacking:
    enter: packs_left -= 1; send_pack(wave)
    transitions:
      - {if: packs_left == 0, to: clearing}
      - {after: pack_time, to: attacking}
  clearing:
    transitions:
      - {if: all_beaten(), do: wave += 1; reward(), to: resting}

tests:
  a wave lasts until its last pack is beaten: |
    wait 1min
    expect in(clearing) and calls(send_pack) == 5
    answer all_beaten=true
    poll
    expect in(resting) and wave == 2 and calls(reward) == 1
  the fifth is a boss: |
    param first_wave=5
    wait 1min
    expect call send_boss(5) at 3s
    expect calls(send_pack) == 0
