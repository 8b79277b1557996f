machine: many_regions
doc: Seven timers that know nothing of each other. Their orders are beyond counting, and the check needs none of them.
events: [a, b, c, d, e, f, g]
vars:
  busy: 0..7
parallel: true
states:
  ra: {states: {idle: {transitions: [{on: a, to: busy}]}, busy: {enter: busy += 1, exit: busy -= 1, transitions: [{after: 101ms, to: idle}]}}}
  rb: {states: {idle: {transitions: [{on: b, to: busy}]}, busy: {enter: busy += 1, exit: busy -= 1, transitions: [{after: 203ms, to: idle}]}}}
  rc: {states: {idle: {transitions: [{on: c, to: busy}]}, busy: {enter: busy += 1, exit: busy -= 1, transitions: [{after: 307ms, to: idle}]}}}
  rd: {states: {idle: {transitions: [{on: d, to: busy}]}, busy: {enter: busy += 1, exit: busy -= 1, transitions: [{after: 409ms, to: idle}]}}}
  re: {states: {idle: {transitions: [{on: e, to: busy}]}, busy: {enter: busy += 1, exit: busy -= 1, transitions: [{after: 503ms, to: idle}]}}}
  rf: {states: {idle: {transitions: [{on: f, to: busy}]}, busy: {enter: busy += 1, exit: busy -= 1, transitions: [{after: 601ms, to: idle}]}}}
  rg: {states: {idle: {transitions: [{on: g, to: busy}]}, busy: {enter: busy += 1, exit: busy -= 1, transitions: [{after: 701ms, to: idle}]}}}
checks:
  the count is right: {always: busy > 0 or not in(ra.busy)}
  all can be busy: {reachable: busy == 7}
  all can always rest: {recoverable: busy == 0}
