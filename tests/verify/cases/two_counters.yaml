# violated no round is lost (with sloppy)
machine: two_counters
params:
  sloppy: bool
presets:
  sloppy: {sloppy: true}
vars:
  ammo: u8 = 30
  reserve: u16 = 90
  fired: u16
  moved: u8
inputs:
  trigger: bool
events: [reload]
states:
  idle:
    transitions:
      - {on: reload, if: ammo < 30 and reserve > 0, to: reloading}
      - {if: trigger and ammo > 0, to: firing}
  firing:
    enter: ammo -= 1; fired += 1
    transitions: [{after: 100ms, to: idle}]
  reloading:
    transitions:
      - after: 1500ms
        do: moved = select(sloppy, 30 - ammo, min(30 - ammo, reserve)); ammo += moved; reserve -= moved
        to: idle
checks:
  no round is lost: {always: ammo + reserve + fired == 120}
  can run dry: {reachable: ammo + reserve == 0}
  can always fire again: {recoverable: in(firing), unless: ammo + reserve == 0}
