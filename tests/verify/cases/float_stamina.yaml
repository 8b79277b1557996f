# violated can always run again (with lost_in_rounding)
machine: float_stamina
doc: An f32 whose steps never land on the same values twice still gets back to its threshold.
params:
  rest: f32 = 0.9
presets:
  lost_in_rounding: {rest: 0.00000001}
inputs:
  sprint: bool
vars:
  stamina: f32 = 50
states:
  fresh:
    transitions:
      - {if: stamina <= 5, to: winded}
      - {every: 100ms, if: sprint, do: stamina -= 1.7}
      - {every: 100ms, if: not sprint, do: "stamina = min(stamina + 0.61, 50.0)"}
  winded:
    transitions:
      - {if: stamina >= 30, to: fresh}
      - {every: 50ms, do: stamina += rest}
checks:
  can always run again: {recoverable: in(fresh)}
