/* Looks a transition up by leaf and event, where no condition has a say. */
#ifndef PAWL_PLAN_ROUTE_TABLE_H
#define PAWL_PLAN_ROUTE_TABLE_H

#include "plan/plan.h"

/* Returns the route from the function, unless it takes code to select it. Gives, by event, whether it ever does; or
   NULL, having written nothing, if the table would be mostly empty. */
const bool *lower_route_table(const Plan *plan, Body *body);

#endif
