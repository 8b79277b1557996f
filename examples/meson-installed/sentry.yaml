machine: sentry
inputs:
  sees_target: bool
states:
  watching:
    transitions: [{if: sees_target, for: 500ms, to: alert}]
  alert:
    transitions: [{if: not sees_target, to: watching}]
