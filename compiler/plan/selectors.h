/* The functions that select a transition for one leaf, looking from it outward. In FORM_INLINE a selector takes the
   step too, and returns whether it did; otherwise it returns a route. */
#ifndef PAWL_PLAN_SELECTORS_H
#define PAWL_PLAN_SELECTORS_H

#include "plan/plan.h"

/* (leaf, id): among the transitions on a delivered event. */
const Function *event_selector(const Plan *plan);
/* (leaf, id): among the triggerless transitions and those on a pending event, which may be none. */
const Function *settling_selector(const Plan *plan);

#endif
