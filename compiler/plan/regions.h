/* A step of a machine with parallel states: several transitions, their conflicts, and the order of it all. */
#ifndef PAWL_PLAN_REGIONS_H
#define PAWL_PLAN_REGIONS_H

#include "plan/plan.h"

/* Selects for each active leaf with `selector`, and takes the step. With `must_be_on_event`, it does so only if `id` is
   no event or a transition on it is left. Returns from the function whether it did. */
void lower_region_reaction(const Plan *plan, Body *body, const Function *selector, bool must_be_on_event);
/* (route): a step of one transition. */
const Function *region_taker(const Plan *plan);
/* Leaves the active states after `keep` in those regions. It serves a machine of one region too. */
void lower_leave(const Plan *plan, Body *body, const char *keep, const char *region, const char *last_region);

#endif
