/* What each command does. Each is in the file of its name, and has a row in subcommands.c. */
#ifndef PAWL_CLI_SUBCOMMANDS_H
#define PAWL_CLI_SUBCOMMANDS_H

#include "cli/invocation.h"

ExitStatus run_help(const Invocation *invocation);

#endif
