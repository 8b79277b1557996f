# violated only heavy blows break it (with brittle)
machine: hidden_sum
doc: The check rests on a sum that it does not name, of what is left and what was dealt.
params:
  strength: u16 = 5000
presets:
  brittle: {strength: 4799}
vars:
  left: u16 = strength
  padding: u8 = 200
  dealt: u32
events:
  blow: {force: u16}
  mend: {amount: u8}
states:
  standing:
    transitions:
      - {if: left == 0, to: broken}
      - {on: blow, do: "left -= max(event.force - padding, 0); padding -= event.force; dealt += event.force"}
      - {on: mend, do: left += event.amount}
  broken: {final: true}
checks:
  only heavy blows break it: {always: in(standing) or dealt >= 5000}
