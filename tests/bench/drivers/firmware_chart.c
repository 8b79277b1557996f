/* The chart's side of firmware_main.c. As for the peers, building the setup and the event counts as the chart's. */
#include "chart.h"
#ifdef MACHINE_SOURCE
#include MACHINE_SOURCE
#endif

char instance_size[sizeof(machine)];

#ifndef BASELINE
void chart_start(machine *m, struct tally *t) { NAME(start)(m, &(NAME(setup)){.context = t}); }
void chart_send(machine *m, unsigned id) { NAME(send)(m, &(NAME(event)){.id = (NAME(event_id))id}); }
#endif
