#include "cli/subcommands.h"

/* The program that writes the manual page runs on the build machine, and links the table without the commands. */
#ifdef PAWL_TABLE_ONLY
#define RUN(function) NULL
#else
#define RUN(function) function
#endif

const char pawl_summary[] = "compile state machines from YAML to C";

const char pawl_description[] =
    "pawl checks a state machine written in YAML, and turns it into static C99 that needs no heap, clock or libc. "
    "It also runs the machine against scenarios, tests it, proves its checks and draws it.";

const char *const exit_status_meanings[] = {
    [EXIT_FINE] = "All is well.",
    [EXIT_FAILED] = "A spec or scenario has errors, or a test, expectation or check failed.",
    [EXIT_TROUBLE] = "The command line is wrong, or a file or program could not be read, written or run.",
    [EXIT_UNDECIDED] = "A check was left undecided.",
};

const Subcommand subcommands[] = {
    {
        .name = "help",
        .operands = "[COMMAND]",
        .summary = "List the commands, or explain one",
        .description = "Prints what --help prints.",
        .run = RUN(run_help),
    },
    {0},
};
