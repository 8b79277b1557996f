# violated the round can always begin again
machine: late_window
doc: Arming before the fourth second is fatal, and arming after it is not. The score keeps an exact search from ending.
vars:
  armed: bool
  score: u32
events: [arm, hit]
during:
  hit: score += 1
states:
  begin:
    enter: armed = false
    transitions: [{after: 1s, if: score < 4000000000, to: round}]
  round:
    transitions:
      - {on: arm, do: armed = true}
      - {if: armed and elapsed == 4s, to: blown}
      - {if: elapsed >= 9s, to: begin}
  blown: {final: true}
checks:
  the round can always begin again: {recoverable: in(begin), unless: in(blown)}
