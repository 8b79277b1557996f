machine: gun
params:
  magazine: u8 = 6
vars:
  ammo: u8 = magazine
events: [reload]
actions: [eject]
states:
  idle:
    transitions:
      - on: reload
        if: "ammo < magazin"
        do: |
          ejcet()
          magazine += 1
        to: reloading
  reloading:
    transitions:
      - {after: 300, do: ammo = magazine * 0.5, to: idle}
