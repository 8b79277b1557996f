#include "cli/help.h"

#include <string.h>

#include "cli/subcommands.h"

enum { PAGE_WIDTH = 80, FLAG_HELP_COLUMN = 28 };

/* The line has been filled up to `indent` already. */
static void print_wrapped(Arena *arena, FILE *stream, int indent, const char *paragraph) {
    Strings words = split_words(arena, paragraph, " ");
    int column = indent;
    EACH (const char, word, words) {
        if (column > indent && column + 1 + (int)strlen(word) > PAGE_WIDTH) {
            fprintf(stream, "\n%*s", indent, "");
            column = indent;
        }
        column += fprintf(stream, "%s%s", column > indent ? " " : "", word);
    }
    fputc('\n', stream);
}

void print_overview(Arena *arena, FILE *stream) {
    print_wrapped(arena, stream, 0, pawl_description);
    fputs("\nUsage: pawl COMMAND [OPTIONS] [ARGUMENTS]\n       pawl --version\n\nCommands:\n", stream);
    for (const Subcommand *subcommand = subcommands; subcommand->name; subcommand++)
        fprintf(stream, "  %-9s %s\n", subcommand->name, subcommand->summary);
    fputs("\nExamples:\n", stream);
    for (const Subcommand *subcommand = subcommands; subcommand->name; subcommand++)
        if (subcommand->examples[0].line) fprintf(stream, "  %s\n", subcommand->examples[0].line);
    fputs("\n`pawl COMMAND --help` gives a command's options.\n", stream);
}

void print_help(Arena *arena, const Subcommand *subcommand) {
    printf("Usage: pawl %s [OPTIONS]%s%s\n\n", subcommand->name, *subcommand->operands ? " " : "",
           subcommand->operands);
    print_wrapped(arena, stdout, 0, subcommand->description);
    puts("\nOptions:");
    Flags flags = subcommand_flags(arena, subcommand, false);
    EACH (const Flag, flag, flags) {
        int column = printf("  %s", flag_usage(arena, flag));
        bool fits = column + 2 <= FLAG_HELP_COLUMN;
        printf("%s%*s", fits ? "" : "\n", FLAG_HELP_COLUMN - (fits ? column : 0), "");
        print_wrapped(arena, stdout, FLAG_HELP_COLUMN, flag->help);
    }
    Examples examples = subcommand_examples(arena, subcommand);
    if (examples.count > 0) puts("\nExamples:");
    EACH (const Example, example, examples) {
        printf("  %s\n      ", example->line);
        print_wrapped(arena, stdout, 6, example->purpose);
    }
}

ExitStatus run_help(const Invocation *invocation) {
    if (invocation->operands.count == 0) {
        print_overview(invocation->arena, stdout);
        return EXIT_FINE;
    }
    const Subcommand *subcommand = subcommand_named(invocation->arena, invocation->operands.items[0]);
    if (!subcommand) return EXIT_TROUBLE;
    print_help(invocation->arena, subcommand);
    return EXIT_FINE;
}
