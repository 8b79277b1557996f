# violated every speed has a gait
# violated never stumbles (with gap)
# violated can stumble (with the defaults)
machine: float_thresholds
doc: One float lies between the two thresholds of `gap`, and NaN fits no gait.
params:
  walk_limit: f32 = 2.5
  run_start: f32 = 2.5000002
presets:
  gap: {run_start: 2.5000005}
inputs:
  speed: f32
  grip: f32 = 1
transitions:
  - {if: speed <= walk_limit, to: walking}
  - {if: speed >= run_start and speed * 0.5 > grip, to: sliding}
  - {if: speed >= run_start, to: running}
  - {if: speed > walk_limit, to: stumbling}
  - {to: lost}
states: {walking: , running: , sliding: , stumbling: , lost: }
checks:
  every speed has a gait: {always: not in(lost)}
  never stumbles: {always: not in(stumbling)}
  can stumble: {reachable: in(stumbling)}
  walks only when slow: {always: in(walking) == (speed <= walk_limit)}
  can slide: {reachable: in(sliding) and speed < 3}
  can always walk: {recoverable: in(walking)}
