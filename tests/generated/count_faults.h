/* A project's own PAWL_ON_FAULT. */
#ifndef PAWL_TESTS_COUNT_FAULTS_H
#define PAWL_TESTS_COUNT_FAULTS_H

void note_fault(const void *machine, int status);
#define PAWL_ON_FAULT(m, status) note_fault(m, status)

#endif
