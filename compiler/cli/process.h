/* Running other programs, never through a shell. They share pawl's standard error. */
#ifndef PAWL_CLI_PROCESS_H
#define PAWL_CLI_PROCESS_H

#include "cli/system.h"

enum { PROCESS_NOT_STARTED = -1 };

/* The words of a variable such as CC, or of `otherwise` if it is unset or blank. Quotes keep spaces in a word. */
Strings words_from_environment(Arena *arena, const char *variable, const char *otherwise);

/* Runs a program to its end, with `input` as its standard input unless that is NULL, and adds its standard output to
   `output`. Gives its exit status, or PROCESS_NOT_STARTED with errno set. */
int process_run(Arena *arena, Strings words, const char *input, Text *output);
/* Starts a program and leaves it to itself. */
bool process_launch(Arena *arena, Strings words);

/* A program whose standard output is read while it runs. */
typedef struct Process {
    intptr_t child;
    FILE *output;
} Process;

/* `input` is a descriptor, or -1. */
bool process_open(Arena *arena, Strings words, int input, Process *process);
/* Ends it unless all its output has been read, and gives its exit status. */
int process_close(Process process);

#endif
