/* The text of --help. */
#ifndef PAWL_CLI_HELP_H
#define PAWL_CLI_HELP_H

#include <stdio.h>

#include "cli/table.h"

void print_overview(Arena *arena, FILE *stream);
void print_help(Arena *arena, const Subcommand *subcommand);

#endif
