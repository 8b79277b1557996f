machine: floats
doc: Each operation on floats, with operands on which processors and their libraries tend to differ.

attributes:
  gain: f32 = 0.1
events:
  fuse: {a: f32, b: f32, c: f32}
  pair: {a: f32, b: f32}
  whole: {signed: i32, unsigned: u32}
  roll:
actions:
  sums: {added: f32, taken: f32, twice: f32}
  results: {sum: f32, difference: f32, product: f32, quotient: f32, least: f32, most: f32}
  conversions: {cut: i32, scaled: duration, less: bool, same: bool}
  widened: {signed: f32, unsigned: f32, product: f32}
  rolled: {small: u8, large: u32, negative: i32}

states:
  only:
    during:
      fuse: sums(event.a * event.b + event.c, -event.c - event.a * event.b, event.a * event.b + event.c * event.a)
      pair: |
        results(event.a + event.b, event.a - event.b, event.a * event.b, event.a / event.b, min(event.a, event.b), max(event.a / event.b, event.a))
        conversions(int(event.a / event.b), 1s * event.a, event.a / event.b < 1, event.a / event.b == event.a / event.b)
      whole: widened(float(event.signed), float(event.unsigned), float(event.signed * event.unsigned))
      roll: rolled(random(1, 6), random(0, 4294967295), random(-2147483648, 5))

tests:
  a product is rounded before it is added, where fusing would leave 2 to the -24: |
    send fuse(1.000244140625, 1.000244140625, -1.00048828125)
    expect call sums(0, 0, -0.000244259834)
  rounding, overflow, subnormals, zeros and NaN: |
    send pair(0.1, 0.3)
    send pair(16777216, 1)
    send pair(16777218, -1)
    send pair(0.0025, 3)
    send pair(3.0e38, 3.0e38)
    send pair(-3.0e38, 0.25)
    send pair(1.5e-38, 1.2e-38)
    send pair(1.0e-20, 3.0e-22)
    send pair(1.0e-40, 7)
    send pair(1.0e-45, 2)
    send pair(-0.0, 0)
    send pair(-1, 0)
    send whole(16777217, 4294967295)
    send whole(-2147483647, 2147483777)
    send whole(33554435, 16777219)
  draws: |
    seed 4000000000
    repeat 8
    send roll
    end
    expect calls(rolled) == 8
