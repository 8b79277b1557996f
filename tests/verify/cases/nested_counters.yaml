# violated the last wave is never cleared
machine: nested_counters
doc: One counter has to run its whole way before the next may begin, among others that lead nowhere.
vars:
  keys: u8
  kills: u16
  coins: u16
  steps: u16
events: [find, kill, earn, walk]
during:
  find: keys += 1
  earn: coins += 1
  walk: steps += 1
states:
  outside:
    transitions: [{if: keys >= 200, to: inside}]
  inside:
    transitions:
      - {if: kills >= 200 and coins >= 200 and steps < 5000, to: cleared}
      - {on: kill, do: kills += 1}
  cleared: {final: true}
checks:
  the last wave is never cleared: {always: not in(cleared)}
  no kill outside: {always: kills == 0 or keys >= 200}
