machine: turnstile
vars:
  credit: u16
events:
  coin: {cents: u8}
  walk:
during:
  coin: credit += event.cents
states:
  locked:
    transitions: [{if: credit >= 50, do: credit = 0, to: unlocked}]
  unlocked:
    transitions: [{on: walk, to: locked}]
