// What the Boost.MSM charts share. They have its fastest settings: no exceptions and no event queue.
#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

#include "chart.h"

namespace back = boost::msm::back;
using boost::mpl::vector;
using boost::msm::front::none;
using boost::msm::front::Row;
using boost::msm::front::state;

static tally *counts;

template <void (*action)(tally *)> struct Do {
    template <class... Ignored> void operator()(Ignored &&...) const { action(counts); }
};

template <class Derived> struct Chart : boost::msm::front::state_machine_def<Derived> {
    using no_exception_thrown = int;
    using no_message_queue = int;
    template <class... Ignored> void no_transition(Ignored &&...) {}
};

template <unsigned id> struct Event {};
