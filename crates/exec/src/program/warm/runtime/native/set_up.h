// A program's set-up: all that it does before anything could tell one run from another.
//
// The set-up may only take memory and arrange its signals and limits. It ends just before any other system
// call, and before the clock is read. So a seed is still drawn in each run.
#pragma once

#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "forks.h"
#include "handlers.h"
#include "maps.h"

// A traced copy only steers a search, so its set-up may go on past the clock and a seed.
#ifndef IS_TRACED
#define IS_TRACED false
#endif
// A shorter set-up is cheaper to repeat than to fork after.
#define SLOW_SET_UP_MICROSECONDS 1000
#define TIMINGS 3
// Linux has these from 5.11 on, and older headers lack them.
#define SET_SYSCALL_USER_DISPATCH 59
#define DISPATCH_OFF 0
#define DISPATCH_ON 1
#define BYTES_OF_SYSCALL 2

// glibc draws a random key when `malloc` starts. This function starts it without allocating anything.
extern int malloc_trim(size_t) __attribute__((weak));

struct set_up_state {
    void (*at_end)(void);
    bool is_under_way;
    // The kernel's code that reads the clock without a system call.
    struct range vdso;
    // What the program believes that it has set. It takes effect when the set-up ends.
    struct action on_fault, on_call;
    stack_t signal_stack;
    // Rust's runtime looks up the size of its stack in this file.
    long maps_file;
};
#define set_up (dissent_globals.set_up_so_far)

static void note_vdso(const char *line) {
    if (starts_with(name_in(line), "[vdso]")) set_up->vdso = range_in(line);
}

static long protect_vdso(int rights) {
    return CALL(mprotect, set_up->vdso.start, set_up->vdso.end - set_up->vdso.start, rights);
}

static void stop_watching(void) {
    set_up->is_under_way = false;
    CALL(prctl, SET_SYSCALL_USER_DISPATCH, DISPATCH_OFF);
    CALL(prctl, PR_SET_TSC, PR_TSC_ENABLE);
    protect_vdso(PROT_READ | PROT_EXEC);
    set_action(SIGSEGV, &set_up->on_fault, NULL);
    set_action(SIGSYS, &set_up->on_call, NULL);
}

static long swap_setting(void *kept, size_t bytes, long wanted, long earlier) {
    struct action old;
    _Static_assert(sizeof(stack_t) <= sizeof old, "either setting fits");
    copy_bytes(&old, kept, bytes);
    if (wanted) copy_bytes(kept, (void *)wanted, bytes);
    if (earlier) copy_bytes((void *)earlier, &old, bytes);
    return 0;
}

// Makes a call that belongs to the set-up. For any other it returns false.
static bool call_in_set_up(long number, const long *with, greg_t *result) {
    switch (number) {
        case SYS_brk:
        case SYS_munmap:
        case SYS_mremap:
        case SYS_mprotect:
        case SYS_madvise:
        case SYS_futex:
        case SYS_gettid:
        case SYS_sysinfo:
        case SYS_prlimit64:
        case SYS_sched_getaffinity: break;
        case SYS_clock_gettime:
        case SYS_gettimeofday:
        case SYS_time:
        case SYS_getrandom:
        case SYS_getpid:
            if (!IS_TRACED) return false;
            break;
        case SYS_mmap:
            if (!(with[3] & MAP_ANONYMOUS) || with[3] & MAP_SHARED) return false;
            break;
        case SYS_poll:
            if (with[2] != 0) return false;
            break;
        case SYS_sigaltstack:
            *result = swap_setting(&set_up->signal_stack, sizeof(stack_t), with[0], with[1]);
            return true;
        case SYS_rt_sigaction:
            if (with[0] == SIGSYS) return false;
            if (with[0] != SIGSEGV) break;
            *result = swap_setting(&set_up->on_fault, sizeof(struct action), with[1], with[2]);
            return true;
        case SYS_openat:
            if (!with[1] || !starts_with((char *)with[1], MAPS)) return false;
            *result = set_up->maps_file = call_with(number, with);
            return true;
        case SYS_read:
        case SYS_fstat:
        case SYS_newfstatat:
        case SYS_close:
            if (with[0] != set_up->maps_file) return false;
            if (number == SYS_close) set_up->maps_file = -1;
            break;
        default: return false;
    }
    *result = call_with(number, with);
    return true;
}

// When this returns from the end of the set-up, the instruction that ended it is run again.
static void on_signal_in_set_up(int signal, siginfo_t *call, void *untyped) {
    ucontext_t *context = untyped;
    greg_t *saved = context->uc_mcontext.gregs;
    if (signal == SIGSYS) {
        const long with[] = ARGUMENTS_IN(saved);
        if (call_in_set_up(call->si_syscall, with, &saved[REG_RAX])) return;
        saved[REG_RIP] -= BYTES_OF_SYSCALL;
        saved[REG_RAX] = call->si_syscall;
    }
    context->uc_stack = set_up->signal_stack;
    stop_watching();
    set_up->at_end();
}

// Arranges for `at_end` to be called when the set-up ends. It returns false if this system cannot tell when.
static bool watch_set_up(void (*at_end)(void)) {
    if (malloc_trim) malloc_trim(SIZE_MAX / 2);
    set_up = own_memory(sizeof *set_up);
    set_up->at_end = at_end;
    set_up->is_under_way = true;
    set_up->maps_file = -1;
    for_each_mapping(note_vdso);
    use_own_signal_stack(MAP_PRIVATE, &set_up->signal_stack);
    handle(SIGSEGV, on_signal_in_set_up, &set_up->on_fault);
    handle(SIGSYS, on_signal_in_set_up, &set_up->on_call);
    if ((IS_TRACED || (protect_vdso(PROT_NONE) == 0 && CALL(prctl, PR_SET_TSC, PR_TSC_SIGSEGV) == 0)) &&
        CALL(prctl, SET_SYSCALL_USER_DISPATCH, DISPATCH_ON, dissent_after_call, 1, NULL) == 0) {
        return true;
    }
    stop_watching();
    CALL(sigaltstack, &set_up->signal_stack);
    return false;
}

static void end_timing(void) { end_process(0); }

// The set-up counts as slow only if every timing is, since a busy machine can slow one.
static bool is_set_up_slow(void) {
    for (int timing = 0; timing < TIMINGS; timing++) {
        int child = fork_program(), status = 0;
        if (child == 0) {
            struct itimerval limit = {.it_value.tv_usec = SLOW_SET_UP_MICROSECONDS};
            if (!watch_set_up(end_timing)) end_timing();
            CALL(setitimer, ITIMER_PROF, &limit);
            dissent_start_program();
        }
        struct rusage usage = {0};
        if (child < 0 || CALL(wait4, child, &status, 0, &usage) < 0) return false;
        if (WTERMSIG(status) != SIGPROF && microseconds_of(&usage) < SLOW_SET_UP_MICROSECONDS) return false;
    }
    return true;
}
