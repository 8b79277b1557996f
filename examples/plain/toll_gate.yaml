machine: toll_gate
doc: A turnstile that does not wait for ever.
extends: turnstile.yaml
states:
  unlocked:
    transitions: [{after: 10s, to: locked}]
