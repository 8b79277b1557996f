#include "cli/table.h"

#include <string.h>

static const Flag spec_flags[] = {
    {"--werror", .help = "Treat warnings as errors"},
    {"--allow", TAKES_WORD, "CODE", .help = "Do not report the warning with this code; may be repeated"},
    {"--diagnostics", TAKES_CHOICE, "text|json", .help = "Print errors and warnings for people, or as lines of JSON"},
};
static const Flag help_flag = {"--help", .letter = 'h', .help = "Print this help"};

Flags subcommand_flags(Arena *arena, const Subcommand *subcommand, bool private_too) {
    Flags flags = {0};
    for (int i = 0; i < MAX_FLAGS && subcommand->flags[i].name; i++)
        if (private_too || subcommand->flags[i].help) PUSH(arena, flags, &subcommand->flags[i]);
    for (int i = 0; subcommand->reads_specs && i < COUNT_OF(spec_flags); i++) PUSH(arena, flags, &spec_flags[i]);
    PUSH(arena, flags, &help_flag);
    return flags;
}

Examples subcommand_examples(Arena *arena, const Subcommand *subcommand) {
    Examples examples = {0};
    for (int i = 0; i < MAX_EXAMPLES && subcommand->examples[i].line; i++)
        PUSH(arena, examples, &subcommand->examples[i]);
    return examples;
}

const char *flag_usage(Arena *arena, const Flag *flag) {
    Text usage = {.arena = arena};
    if (flag->letter) text_printf(&usage, "-%c, ", flag->letter);
    text_add(&usage, flag->name);
    if (flag->takes != TAKES_NOTHING)
        text_printf(&usage, flag->takes == TAKES_OPTIONAL_WORD ? "[=%s]" : " %s", flag->value);
    return text_string(&usage);
}

Strings split_words(Arena *arena, const char *string, const char *separators) {
    Strings words = {0};
    for (const char *at = string + strspn(string, separators); *at; at += strspn(at, separators)) {
        size_t length = strcspn(at, separators);
        PUSH(arena, words, string_copy(arena, at, length));
        at += length;
    }
    return words;
}
