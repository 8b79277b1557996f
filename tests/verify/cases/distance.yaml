# violated never chases far
machine: distance
inputs:
  x: f32
  y: f32
conditions:
  near: x * x + y * y < 25
states:
  idle: {transitions: [{if: near, to: chasing}]}
  chasing: {transitions: [{if: not near, to: idle}]}
checks:
  never chases far: {always: not in(chasing) or x < 4}
  can always rest: {recoverable: in(idle)}
