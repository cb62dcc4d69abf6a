// A fork for each run.
#pragma once

#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "wire.h"

// Where glibc notes the id of a thread, from its thread pointer.
#define PLACE_OF_ID 0x2d0

// Forks without the C library's `fork`, which would link more of that library's data into the program.
static int fork_program(void) {
    int *id = (int *)((char *)thread_pointer() + PLACE_OF_ID);
    return CALL(clone, SIGCHLD | (*id == CALL(gettid) ? CLONE_CHILD_SETTID : 0), NULL, NULL, id);
}

// It returns in each fork.
static void serve_in_forks(void) {
    CALL(prctl, PR_SET_CHILD_SUBREAPER, 1);
    for (;;) {
        take_order();
        int child = fork_program(), status = 0;
        if (child == 0) return;
        struct rusage usage = {0};
        if (child < 0 || CALL(wait4, child, &status, 0, &usage) < 0) end_process(1);
        if (CALL(wait4, -1, NULL, WNOHANG) >= 0) decline("it leaves processes behind");
        report(status, microseconds_of(&usage), usage.ru_maxrss);
    }
}
