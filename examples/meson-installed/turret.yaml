machine: turret
doc: A sentry that shoots.
extends: sentry.yaml
actions: [shoot]
states:
  alert:
    transitions: [{every: 250ms, do: shoot()}]
