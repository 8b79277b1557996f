machine: inbox
doc: Tells its host of everything that reaches it, and when.

inputs:
  level: u32
  armed: bool
vars:
  told_level: u32
events:
  note: {sender: u8, number: u32, check: u32}
  unwanted:
  spin:
actions:
  noted: {sender: u8, number: u32, check: u32, when: duration}
  leveled: {level: u32, when: duration}
  rang: {armed: bool, when: duration}

states:
  listening:
    during:
      note: noted(event.sender, event.number, event.check, elapsed)
    transitions:
      - {if: level != told_level, do: "told_level = level; leveled(level, elapsed)"}
      - {after: 100ms, do: "rang(armed, elapsed)"}
      - {on: unwanted, if: armed, do: raise(spin)}
      - {on: spin, do: raise(spin)}
