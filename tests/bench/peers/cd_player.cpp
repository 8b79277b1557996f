// cd_player.yaml in Boost.MSM.
#include "msm.hpp"

enum { OPEN_CLOSE, CD_DETECTED, PLAY, PAUSE, END_PAUSE, STOP };

namespace {
struct Empty : state<> {};
struct Open : state<> {};
struct Stopped : state<> {};
struct Playing : state<> {};
struct Paused : state<> {};

struct Player : Chart<Player> {
    using initial_state = Empty;
    // clang-format off
    using transition_table = vector<
        Row<Empty, Event<OPEN_CLOSE>, Open, Do<open_drawer>>,
        Row<Empty, Event<CD_DETECTED>, Stopped, Do<store_cd_info>>,
        Row<Open, Event<OPEN_CLOSE>, Empty, Do<close_drawer>>,
        Row<Stopped, Event<OPEN_CLOSE>, Open, Do<open_drawer>>,
        Row<Stopped, Event<PLAY>, Playing, Do<start_playback>>,
        Row<Stopped, Event<STOP>, Stopped, Do<stopped_again>>,
        Row<Playing, Event<OPEN_CLOSE>, Open, Do<stop_and_open>>,
        Row<Playing, Event<PAUSE>, Paused, Do<pause_playback>>,
        Row<Playing, Event<STOP>, Stopped, Do<stop_playback>>,
        Row<Paused, Event<OPEN_CLOSE>, Open, Do<stop_and_open>>,
        Row<Paused, Event<END_PAUSE>, Playing, Do<resume_playback>>,
        Row<Paused, Event<STOP>, Stopped, Do<stop_playback>>>;
    // clang-format on
};

back::state_machine<Player> chart;
} // namespace

void chart_start(machine *, tally *t) {
    counts = t;
    chart.start();
}

void chart_send(machine *, unsigned id) {
    switch (id) {
    case OPEN_CLOSE: chart.process_event(Event<OPEN_CLOSE>{}); break;
    case CD_DETECTED: chart.process_event(Event<CD_DETECTED>{}); break;
    case PLAY: chart.process_event(Event<PLAY>{}); break;
    case PAUSE: chart.process_event(Event<PAUSE>{}); break;
    case END_PAUSE: chart.process_event(Event<END_PAUSE>{}); break;
    case STOP: chart.process_event(Event<STOP>{}); break;
    }
}
