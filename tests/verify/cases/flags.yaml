# violated never armed while open
machine: flags
inputs:
  status: u16
states:
  safe: {transitions: [{if: status & 0x0804 == 0x0804, to: armed}]}
  armed: {transitions: [{if: status & 0x0004 == 0, to: safe}]}
checks:
  never armed while open: {always: not in(armed) or status & 0x0800 != 0}
  never armed without the key: {always: not in(armed) or status & 0x0004 != 0}
  can always be safe: {recoverable: in(safe)}
