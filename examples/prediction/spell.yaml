extends: ../../specs/ability.yaml
machine: spell
doc: An ability that numbers its casts, so that a client can tell a new effect from one that it is replaying.

params:
  cast_time: duration = 300ms
  cooldown_time: duration = 900ms
vars:
  casts: u16

states:
  using:
    enter: casts += 1

tests:
  an interrupted cast keeps its number: |
    repeat 2
    send equip
    set button=true
    wait 100ms set button=false
    send unequip
    end
    expect casts == 2 and calls(fire) == 0
