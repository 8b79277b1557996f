#ifndef HOST_H
#define HOST_H

#include "keeper.pawl.h"

#define CHECK(condition) host_check(condition, #condition, __LINE__)

extern int host_actions;
extern size_t host_save_in_action; /* what keeper_save returned inside the last `strike` */

void host_check(bool holds, const char *what, int line);
void host_play(keeper_machine *m);

#endif
