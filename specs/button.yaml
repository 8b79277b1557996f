machine: button
doc: A debounced push button that tells a click, a double click and a long press apart.

params:
  debounce: duration = 20ms
  double_time: duration = 250ms         # the longest gap within a double click
  long_time: duration = 800ms
presets:
  snappy: {debounce: 5ms, double_time: 0}       # no double click, so a click is reported at once
inputs:
  pin: bool                             # the raw level, true when pressed
actions: [click, double_click, long_press]

parallel: true
states:
  contact:
    doc: Follows the pin once it has stopped bouncing.
    states:
      open:
        transitions:
          - {if: pin, for: debounce, to: closed}
      closed:
        transitions:
          - {if: not pin, for: debounce, to: open}
  gesture:
    states:
      idle:
        transitions:
          - {if: in(closed), to: pressed}
      pressed:
        transitions:
          - {if: in(open), to: released}
          - {after: long_time, do: long_press(), to: reported}
      released:
        transitions:
          - {if: in(closed), do: double_click(), to: reported}
          - {after: double_time, do: click(), to: idle}
      reported:
        transitions:
          - {if: in(open), to: idle}

checks:
  no press goes unnoticed: {always: not (in(closed) and in(idle))}
  never sticks: {recoverable: in(idle)}

tests:
  a glitch is nothing: |
    set pin=true
    wait 19ms set pin=false
    wait 2s
    expect calls(click) + calls(double_click) + calls(long_press) == 0
  a bouncing press is one click: |
    repeat 3
    set pin=true
    wait 2ms set pin=false
    wait 2ms
    end
    set pin=true
    wait 88ms set pin=false
    wait 2s
    expect call click at 370ms
    expect calls(click) == 1 and calls(double_click) == 0
  a double click is not also a click: |
    repeat 2
    set pin=true
    wait 100ms set pin=false
    wait 100ms
    end
    wait 2s
    expect call double_click at 220ms
    expect in(idle) and calls(click) == 0
  a long press is reported while it is held: |
    set pin=true
    wait 5s set pin=false
    wait 2s
    expect call long_press at 820ms
    expect calls(long_press) == 1 and calls(click) == 0
  without double clicks, a click need not wait: |
    preset snappy
    set pin=true
    wait 100ms set pin=false
    wait 5ms
    expect call click at 105ms
