/* Counts work against a budget. Searches take turns by work, not by time, so that results repeat. */
#ifndef PAWL_VERIFY_METER_H
#define PAWL_VERIFY_METER_H

#include <time.h>

#include "verify/verify.h"

typedef struct Meter {
    Budget budget;
    clock_t began;
    double deadline; /* in seconds since then, for the present set of params */
    const Preset *preset;
    int64_t states, work;
    int64_t next_reading; /* the work at which the clock is next read */
    double next_report;
    bool out_of_time;
} Meter;

double meter_seconds(const Meter *meter);
/* False once the time is up. */
bool meter_spend(Meter *meter, int64_t work);

#endif
