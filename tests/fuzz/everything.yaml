# Has something for every command of a scenario to name.
machine: driver
observe: true
context: struct car
enums: {gear: [low, high]}
params:
  delay: duration[gear] = [10ms, 20ms]
  name: text = "plain"
presets: {slow: {delay: [1s, 2s], name: slow}}
inputs: {int_: -5..5, speed: f32, class: bool, held: gear}
vars:
  tally: i16[gear] = [-3, 4]
  rolled: u32
  spinning: bool
timers: [horn]
events: {say: {words: text, to: ptr, gear: gear}, roll: , spin: , flood: }
actions: {said: {words: text, to: ptr, gear: gear, speed: f32, rank: i8}, tick: {late_by: duration}}
queries: {rank: {of: gear, returns: i8}, title: {returns: text}}
conditions: {fast: speed > 1.5}
outputs: {label: text = name, titled: text = title(), half: f32 = speed / 2}
attributes: {pose: text = rest, weight: f32 = 0.5}
limits: {steps: 20, raised: 1}
during:
  say: said(event.words, event.to, event.gear, speed, rank(held)); start(horn, 50ms)
  roll: rolled = random(0, 4000000000); tally[held] += int_
  flood: raise(roll); raise(roll)
states:
  parked:
    transitions: [{if: class, to: moving}]
  moving:
    attributes: {pose: drive}
    transitions:
      - {every: 'delay[held]', do: tick(late)}
      - {on: spin, do: 'start(horn, 7ms)'}
      - {on: horn.expired, if: not fast, do: spinning = true}
      - {if: spinning, do: rolled += 1}
