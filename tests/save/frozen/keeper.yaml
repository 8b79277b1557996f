# Never edit this file or those beside it: they stand for what users have stored.
machine: keeper
doc: A machine with one of everything that a save or a dump can hold.
enums:
  tool: [sword, bow, torch]
params:
  stamina: 1..200 = 40
  cast_time: duration = 900ms
  reach: f32[tool] = [1.5, 20, 0.25]
presets:
  tired: {stamina: 5, cast_time: 2s}
inputs:
  jump: bool
  lean: -100..100
  target: ptr
vars:
  left: u8 = stamina
  debt: i32 = -70000
  heat: f32
  held: tool
  uses: u16[tool] = 0
  rest: duration = 250ms
  mood: text = "calm"
  wary: bool
timers: [cooldown]
events:
  hit: {damage: 0..50, by: tool}
  cast:
  stun:
  swap: {to: tool}
  spin:
  die:
actions:
  strike: {reach: f32, lean: -100..100, note: text}
  shout:
queries:
  sees: {with: tool, returns: bool}
limits: {steps: 300}

states:
  alive:
    parallel: true
    transitions:
      - {on: die, to: dead}
    states:
      body:
        states:
          busy:
            transitions:
              - {on: stun, to: stunned}
            states:
              back: {history: deep, keep_time: true}
              idle:
                transitions:
                  - {on: cast, if: not running(cooldown), to: casting}
                  - {on: jump.rise, do: wary = not wary}
                  - {on: hit, do: "left -= event.damage; uses[event.by] += 1; mood = 'sore'"}
                  - {on: spin, to: spinning}
              casting:
                defer: {hit: 2s, jump.rise: 300ms}
                exit: start(cooldown, 3s); rest = elapsed
                transitions:
                  - {every: 200ms, do: heat += 0.1}
                  - {after: 100ms, if: wary, do: shout()}
                  - {after: cast_time, do: "strike(reach[held], lean, mood)", to: idle}
              spinning:
                transitions:
                  - {if: target == null and debt < 0, do: debt += 1, to: spinning}
          stunned:
            transitions:
              - {after: "random(400ms, 600ms)", to: back}
      mind:
        states:
          watching:
            transitions:
              - {on: swap, do: held = event.to}
              - {if: lean > 50, for: 150ms, do: shout()}
              - {after: 1s, to: deciding}
          deciding:
            choose: random
            options:
              - {to: looking, max_streak: 2}
              - {to: dealing, max_misses: 3}
              - {to: turning, weight: 2}
          looking:
            enter:
              - {if: sees(tool.bow) and not sees(tool.torch), then: shout()}
              - {if: sees(tool.bow), then: wary = true}
            transitions:
              - {to: watching}
          dealing:
            choose: shuffle
            options: [{to: watching, do: held = sword}, {to: watching, do: held = bow}, {to: looking}]
          turning:
            choose: cycle
            options: [{to: watching}, {to: looking}, {to: dealing}]
  dead: {final: true}
