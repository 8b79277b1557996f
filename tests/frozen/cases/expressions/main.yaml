machine: gun
events:
  e1:
    f8: 1..4294967295
    f5: 1..5
    f9: duration
actions:
  a1:
    f7: bool
  a2:
    f3: bool
    f8: 1..4294967295
    f9: duration
    f6: "-3..3"
  a3:
    f2: bool
    f4: 200..70000
    f5: 1..5
  a4:
    f7: bool
    f1: duration
    f8: 1..4294967295
vars:
  v1: bool = true
  v2: bool = true
  v3: u16
conditions:
  c1: "abs(select(v2, 1ms, 1ms)) > abs((1ms / v3))"
during:
  e1: ["v2 = select(((1ms * event.f5) <= (-event.f9)), c1, (4 <= (event.f8 & v3)))", v3 = 0]
states:
  s1:
    transitions:
      - {on: e1, if: ticks(event.f9) <= (event.f5 - (-255)), to: s1}
      - {on: e1, do: ["a3((((257 << (-9223372036854775807)) >> (2 ^ event.f8)) == select((v1 or c1), 0, (event.f5 | event.f8))), min((clamp(event.f8, (-1), v3) << max(32769, event.f5)), max((16777216 << event.f8), abs(1))), (min(max((-2), 128), abs((-256))) << (max(event.f5, event.f5) + max(event.f5, event.f8))))", v2 = (v1 || (not v1))], to: s1}
      - {on: e1}
  s2:
    during:
      e1: ["a3((((-event.f5) < ((-2147483647) / v3)) || (true and !(event.f8 > (-65535)))), min(abs(event.f5), ((-9223372036854775807) << max((-4294967296), event.f5))), 5)", v1 = (true and !(v1 != (event.f9 > event.f9))), "a4(v2, clamp(clamp((event.f9 + event.f9), clamp(event.f9, event.f9, event.f9), max(127ms, event.f9)), (event.f5 * (event.f9 - event.f9)), ((8ms - 2ms) / (-4294967297))), clamp((-32), (1 << (event.f8 + v3)), (v3 - ticks(event.f9))))", "v2 = (event.f8 != max((event.f5 * event.f5), (3 << event.f5)))", v2 = c1]
    transitions:
      - {on: e1, do: ["v3 |= clamp((select(v2, 1, event.f8) & v3), (clamp((-255), (-2), 32) - event.f8), ((-v3) >> select(c1, (-4294967295), event.f8)))", "a3((event.f9 == select((event.f9 < event.f9), max(3ms, 2147483647ms), 4ms)), max(clamp((event.f5 + event.f5), (event.f5 - 3), (event.f8 | event.f5)), event.f5), (min(((-1) / v3), event.f8) ^ (-((-2) << event.f8))))"], to: s2}
