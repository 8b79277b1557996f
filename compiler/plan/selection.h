/* Selects a transition for one leaf. In FORM_INLINE a selector takes the step too, and returns whether it did;
   otherwise it returns a route. */
#ifndef PAWL_PLAN_SELECTION_H
#define PAWL_PLAN_SELECTION_H

#include "plan/expressions.h"

/* (leaf, id): among the transitions on a delivered event. */
const Function *event_selector(const Plan *plan);
/* (leaf, id): among the triggerless transitions and those on a pending event, which may be none. */
const Function *settling_selector(const Plan *plan);
/* (route): makes a chooser's choice, where a route of that chooser stood in for it. */
const Function *choice_resolver(const Plan *plan);
/* For a machine that is direct and inline: all of `send`. */
void lower_direct_dispatch(const Plan *plan, Body *body);
/* Tries a timer's transitions, and returns true from the function after taking one. */
void lower_timer_selection(const Plan *plan, Body *body, const StateTimer *timer);
Term lower_guard(const Plan *plan, Body *body, const Transition *transition);

#endif
