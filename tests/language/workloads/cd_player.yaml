machine: cd_player
doc: Five states side by side, twelve transitions, no entry or exit actions.
context: struct tally

events: [open_close, cd_detected, play, pause, end_pause, stop]
actions: [open_drawer, close_drawer, store_cd_info, start_playback, pause_playback, resume_playback, stop_playback,
          stop_and_open, stopped_again]

states:
  empty:
    transitions:
      - {on: open_close, do: open_drawer(), to: open}
      - {on: cd_detected, do: store_cd_info(), to: stopped}
  open:
    transitions:
      - {on: open_close, do: close_drawer(), to: empty}
  stopped:
    transitions:
      - {on: open_close, do: open_drawer(), to: open}
      - {on: play, do: start_playback(), to: playing}
      - {on: stop, do: stopped_again(), to: stopped}
  playing:
    transitions:
      - {on: open_close, do: stop_and_open(), to: open}
      - {on: pause, do: pause_playback(), to: paused}
      - {on: stop, do: stop_playback(), to: stopped}
  paused:
    transitions:
      - {on: open_close, do: stop_and_open(), to: open}
      - {on: end_pause, do: resume_playback(), to: playing}
      - {on: stop, do: stop_playback(), to: stopped}
