#!/bin/sh
# No build system: --runtime writes everything that the C compiler needs into one folder.
set -eu
"${PAWL:-pawl}" compile toll_gate.yaml --runtime -o gen
# shellcheck disable=SC2086 # CFLAGS is a list of words
"${CC:-cc}" ${CFLAGS:-} -I gen main.c gen/*.c -o toll_gate
