// nested.yaml in Boost.MSM. A transition cannot cross levels there, so each stands in the chart that it stays inside.
#include "msm.hpp"

enum { A, B, C, D, E, F, G, H, I };

namespace {
bool foo;

template <bool wanted> struct FooIs {
    template <class... Ignored> bool operator()(Ignored &&...) const { return foo == wanted; }
};

template <bool value, void (*action)(tally *)> struct SetFoo {
    template <class... Ignored> void operator()(Ignored &&...) const {
        foo = value;
        action(counts);
    }
};

template <class Base, void (*enter)(tally *), void (*leave)(tally *)> struct Acting : Base {
    template <class... Ignored> void on_entry(Ignored &&...) { enter(counts); }
    template <class... Ignored> void on_exit(Ignored &&...) { leave(counts); }
};

struct S11 : Acting<state<>, enter_s11, exit_s11> {};
struct S211 : Acting<state<>, enter_s211, exit_s211> {};

struct S1Chart : Acting<Chart<S1Chart>, enter_s1, exit_s1> {
    using initial_state = S11;
    using transition_table =
        vector<Row<S11, Event<B>, S11, Do<s1_b>>, Row<S11, Event<D>, S11, SetFoo<false, s11_d>, FooIs<true>>>;
};
using S1 = back::state_machine<S1Chart>;

struct S21Chart : Acting<Chart<S21Chart>, enter_s21, exit_s21> {
    using initial_state = S211;
    using transition_table = vector<Row<S211, Event<B>, S211, Do<s21_b>>, Row<S211, Event<D>, S211, Do<s211_d>>>;
};
using S21 = back::state_machine<S21Chart>;

struct S2Chart : Acting<Chart<S2Chart>, enter_s2, exit_s2> {
    using initial_state = S21;
    using transition_table = vector<Row<S21, Event<A>, S21, Do<s21_a>>>;
};
using S2 = back::state_machine<S2Chart>;

struct SChart : Acting<Chart<SChart>, enter_s, exit_s> {
    using initial_state = S2;
    // clang-format off
    using transition_table = vector<
        Row<S1, Event<A>, S1, Do<s1_a>>,
        Row<S1, Event<C>, S2, Do<s1_c>>,
        Row<S1, Event<D>, S1, SetFoo<true, s1_d>, FooIs<false>>,
        Row<S1, Event<E>, S1, Do<s_e>>,
        Row<S1, Event<F>, S2, Do<s1_f>>,
        Row<S1, Event<G>, S2, Do<s11_g>>,
        Row<S1, Event<H>, S1, Do<s11_h>>,
        Row<S1, Event<I>, none, Do<s1_i>>,
        Row<S2, Event<C>, S1, Do<s2_c>>,
        Row<S2, Event<E>, S1, Do<s_e>>,
        Row<S2, Event<F>, S1, Do<s2_f>>,
        Row<S2, Event<G>, S1, Do<s21_g>>,
        Row<S2, Event<H>, S1, Do<s211_h>>,
        Row<S2, Event<I>, none, SetFoo<true, s2_i>, FooIs<false>>,
        Row<S2, Event<I>, none, SetFoo<false, s_i>, FooIs<true>>>;
    // clang-format on
};

back::state_machine<SChart> chart;
} // namespace

void chart_start(machine *, tally *t) {
    counts = t;
    chart.start();
}

void chart_send(machine *, unsigned id) {
    switch (id) {
    case A: chart.process_event(Event<A>{}); break;
    case B: chart.process_event(Event<B>{}); break;
    case C: chart.process_event(Event<C>{}); break;
    case D: chart.process_event(Event<D>{}); break;
    case E: chart.process_event(Event<E>{}); break;
    case F: chart.process_event(Event<F>{}); break;
    case G: chart.process_event(Event<G>{}); break;
    case H: chart.process_event(Event<H>{}); break;
    case I: chart.process_event(Event<I>{}); break;
    }
}
