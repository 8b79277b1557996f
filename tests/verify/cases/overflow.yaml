# violated no call ends in PAWL_OVERFLOW (with wide)
machine: overflow
limits: {raised: 2}
params:
  spread: u8 = 2
presets:
  wide: {spread: 3}
events:
  blast: {force: i32}
  shard:
actions: [spark]
during:
  shard: spark()
  blast:
    - raise(shard); raise(shard)
    - {if: event.force % 1000 == 777 and spread > 2, then: raise(shard)}
states:
  whole:
