/* A command line, read against the table. */
#ifndef PAWL_CLI_INVOCATION_H
#define PAWL_CLI_INVOCATION_H

#include <stdint.h>

#include "cli/table.h"

typedef struct GivenFlag {
    const Flag *flag;
    const char *value; /* or NULL */
} GivenFlag;

/* There are as many operands as the table allows, and each flag's value is of its kind. */
struct Invocation {
    Arena *arena;
    const Subcommand *subcommand;
    Strings operands;
    VECTOR(GivenFlag) flags;
};

/* These two complain, and give NULL, if the words are wrong. */
const Subcommand *subcommand_named(Arena *arena, const char *name);
const Invocation *invocation_parse(Arena *arena, const Subcommand *subcommand, Strings words);

/* A flag is named in its long form, such as "--output". */
bool flag_given(const Invocation *invocation, const char *name);
/* The last value given; failing that, the default of a choice, or NULL. */
const char *flag_value(const Invocation *invocation, const char *name);
Strings flag_values(const Invocation *invocation, const char *name);
int64_t flag_number(const Invocation *invocation, const char *name, int64_t otherwise);

bool is_among(Strings words, const char *word);
/* "; did you mean `x`?", or nothing. */
const char *suggestion(Arena *arena, const char *word, Strings names);

#endif
