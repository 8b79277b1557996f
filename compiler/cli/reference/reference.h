/* What is installed beside pawl to describe it, written from the table of commands at build time. */
#ifndef PAWL_CLI_REFERENCE_REFERENCE_H
#define PAWL_CLI_REFERENCE_REFERENCE_H

#include "cli/table.h"

void write_manual_page(Text *text);
void write_bash_completion(Text *text);
void write_zsh_completion(Text *text);

#endif
