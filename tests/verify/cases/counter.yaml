# violated never overheats (with lax)
# violated can always fire again (with lax)
# violated the count stays low
machine: counter
params:
  limit: u8 = 199
presets:
  lax: {limit: 200}
inputs:
  trigger: bool
vars:
  heat: u8
  shots: u32
timers: [cooling]
transitions:
  - {on: cooling.expired, do: heat = 0}
states:
  idle:
    transitions:
      - {if: heat == 200, to: melted}
      - {if: trigger and heat < limit, to: firing}
  firing:
    enter: heat += 1; shots += 1; start(cooling, 3s)
    transitions: [{after: 70ms, to: idle}]
  melted: {final: true}
checks:
  never overheats: {never: {from: idle, to: melted}}
  gets hot: {reachable: heat == 199}
  can always fire again: {recoverable: in(firing)}
  the count stays low: {always: shots < 450}
  a shot is counted: {always: shots > 0 or not in(firing)}
