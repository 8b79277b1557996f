/* Running Graphviz. */
#ifndef PAWL_CLI_GRAPHVIZ_H
#define PAWL_CLI_GRAPHVIZ_H

#include "base/text.h"

/* The SVG that `dot` makes of the text; or NULL, and why. */
const char *graphviz_svg(Arena *arena, const char *dot, const char **error);

#endif
