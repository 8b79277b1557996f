/* Diagnostics, as people and programs read them. */
#ifndef PAWL_CLI_RENDER_H
#define PAWL_CLI_RENDER_H

#include "base/diagnostics.h"
#include "cli/invocation.h"

typedef enum { STYLE_PLAIN, STYLE_COLOUR, STYLE_JSON } Style;

/* By position within each file, and the files in the order of their first diagnostic. JSON is one object a line. */
void diagnostics_render(Text *text, const Diagnostics *diagnostics, Style style);

/* Without the warnings that --allow names, and with the others made errors by --werror. */
Diagnostics diagnostics_as_asked(Arena *arena, const Invocation *invocation, const Diagnostics *diagnostics);
/* Prints them on standard error as --werror, --allow and --diagnostics ask. EXIT_FAILED if there was an error. */
ExitStatus diagnostics_print(const Invocation *invocation, const Diagnostics *diagnostics);
/* What --allow names, once or with commas between. */
Strings allowed_codes(Arena *arena, const Invocation *invocation);

#endif
