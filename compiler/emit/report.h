/* What `--report` prints. */
#ifndef PAWL_EMIT_REPORT_H
#define PAWL_EMIT_REPORT_H

#include "plan/plan.h"

const char *report_text(const Plan *plan);

#endif
