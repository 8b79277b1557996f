# violated it ends before the link closes (with short)
machine: paused_download
doc: A kept timer stands still while another runs. The margin is one tick, so each of its values counts.
params:
  link_time: duration = 5001ms
presets:
  short: {link_time: 4999ms}
vars:
  pauses: 0..2
events: [pause]
states:
  active:
    transitions: [{on: pause, if: pauses < 2, do: pauses += 1, to: paused}]
    states:
      resume: {history: deep, keep_time: true}
      loading: {transitions: [{after: 4s, to: done}]}
  paused: {transitions: [{after: 500ms, to: resume}]}
  done: {final: true}
  cut_off: {final: true}
transitions: [{after: link_time, to: cut_off}]
checks:
  it ends before the link closes: {always: not in(cut_off)}
