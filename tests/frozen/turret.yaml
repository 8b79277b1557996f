machine: turret
doc: Has every kind of declaration, so that a host can use the whole API.
context: struct log
observe: true
limits: {steps: 20, raised: 2}

enums:
  mode: [single, burst]
params:
  magazine: 1..100 = 3
  reload_time: duration[mode] = [100ms, 200ms]
presets:
  heavy: {magazine: 50}
inputs:
  trigger: bool
  heat: 0..10 = 1
vars:
  ammo: u8 = magazine
  style: mode
  roll: u16
events:
  switch: {to: mode}
  spin:
  flood:
  splash:
  destroy:
actions:
  fire: {rounds_left: u8, age: duration}
queries:
  range: {returns: 0..50}
outputs:
  reloaded: f32 = elapsed(reloading) / reload_time[style]
attributes:
  animation: text = still

states:
  alive:
    during:
      switch: style = event.to; roll = random(0, 60000)
      flood: raise(splash); raise(splash); raise(splash)
    transitions:
      - {on: spin, to: spinning}
      - {on: destroy, to: wreck}
    parallel: true
    states:
      gun:
        states:
          ready:
            transitions:
              - {if: ammo == 0, to: reloading}
              - {if: trigger, to: firing}
          firing:
            attributes: {animation: flash}
            enter: ammo -= 1; fire(ammo, late)
            transitions: [{after: 10ms, to: ready}]
          reloading:
            transitions: [{after: "reload_time[style]", do: ammo = magazine, to: ready}]
      eye:
        states:
          blind:
            transitions: [{if: range() == 50, to: seeing}]
          seeing:
            transitions: [{on: splash, to: blind}]
  spinning:
    transitions: [{if: heat > 0, to: spinning}]
  wreck: {final: true}
