// What a run in the same process may ask of the system. Calls that leave nothing behind go straight through.
// Any other stops the program with a signal: it is noted and undone later, or else the program needs forks.
#pragma once

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <time.h>

#include "wire.h"

static const int HARMLESS[] = {
    SYS_read,    SYS_write,   SYS_newfstatat,  SYS_lseek,           SYS_rt_sigreturn,
    SYS_brk,     SYS_readv,   SYS_writev,      SYS_pread64,         SYS_fstat,
    SYS_stat,    SYS_statx,   SYS_poll,        SYS_futex,           SYS_getrandom,
    SYS_gettid,  SYS_sysinfo, SYS_time,        SYS_gettimeofday,    SYS_sched_getaffinity,
    SYS_madvise, SYS_access,  SYS_sched_yield, SYS_clock_nanosleep, SYS_nanosleep,
    SYS_getcwd,  SYS_fsync,   SYS_readlink,    SYS_clock_getres,    SYS_uname,
};

// From glibc 2.42 on, `isatty` asks with TCGETS2. Its macro needs a type whose header clashes with glibc's.
#define GET_TERMINAL_2 0x802c542aU

struct mapping {
    unsigned long start, length;
};

// What this run has left behind so far.
struct leftovers_state {
    struct mapping mappings[4096];
    size_t mapping_count;
    // One more than the highest file that it has opened, or 0 if it has not even closed one.
    long files;
    bool knows_its_id;
    struct rusage at_start;
};
#define leftovers (dissent_globals.leftovers_of_run)

#define LOAD(field, offset) \
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field) + (offset))
#define UNLESS_EQUAL_SKIP(value, count) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, count)
#define ANSWER(action) BPF_STMT(BPF_RET | BPF_K, action)

static bool trap_other_calls(void) {
    uintptr_t own = (uintptr_t)dissent_after_call;
    const struct sock_filter last[] = {
        LOAD(instruction_pointer, 0),    UNLESS_EQUAL_SKIP((uint32_t)own, 3), LOAD(instruction_pointer, 4),
        UNLESS_EQUAL_SKIP(own >> 32, 1), ANSWER(SECCOMP_RET_ALLOW),           ANSWER(SECCOMP_RET_TRAP),
    };
    struct sock_filter *steps = (struct sock_filter *)wire->buffer, *step = steps;
    *step++ = (struct sock_filter)LOAD(nr, 0);
    for (size_t at = 0; at < COUNT(HARMLESS); at++) {
        *step++ = (struct sock_filter)UNLESS_EQUAL_SKIP(HARMLESS[at], 1);
        *step++ = (struct sock_filter)ANSWER(SECCOMP_RET_ALLOW);
    }
    copy_bytes(step, last, sizeof last);
    struct sock_fprog filter = {step - steps + COUNT(last), steps};
    CALL(prctl, PR_SET_NO_NEW_PRIVS, 1);
    // This is no sandbox, and the guards against speculation that one gets would slow the program down.
    return CALL(seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0;
}

static long note_mapping(long start, long length) {
    if (leftovers->mapping_count == COUNT(leftovers->mappings)) decline("it maps memory too often");
    if (start >= 0) leftovers->mappings[leftovers->mapping_count++] = (struct mapping){start, length};
    return start;
}

// The one of this run's that holds an address.
static struct mapping *mapping_at(unsigned long address) {
    for (struct mapping *mapping = leftovers->mappings + leftovers->mapping_count;
         mapping-- > leftovers->mappings;) {
        if (address - mapping->start < mapping->length) return mapping;
    }
    decline("it changes memory that it has not mapped");
}

static void forget_mapping(unsigned long start, unsigned long length) {
    struct mapping *mapping = mapping_at(start);
    if (mapping->start == start && mapping->length <= length)
        *mapping = leftovers->mappings[--leftovers->mapping_count];
}

static long note_file(long file) {
    if (file >= GO) decline("it opens too many files");
    leftovers->files = file < 3 && leftovers->files < 3 ? 3
                       : file < leftovers->files        ? leftovers->files
                                                        : file + 1;
    return file;
}

// A loop that watches `clock()` has to start from zero.
static long read_clock(long clock, struct timespec *time) {
    long result = CALL(clock_gettime, clock, time);
    if (result == 0 && (clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID)) {
        long since_start =
            1000000000 * time->tv_sec + time->tv_nsec - 1000 * microseconds_of(&leftovers->at_start);
        *time = (struct timespec){since_start / 1000000000, since_start % 1000000000};
    }
    return result;
}

// Handlers and masks matter only if a signal comes, and then the run dies and a fresh one decides.
static long pretend(long earlier_setting, size_t bytes) {
    if (earlier_setting) zero_bytes((void *)earlier_setting, bytes);
    return 0;
}

static long stand_in_for(long number, const long *with) {
#define AS_ASKED call_with(number, with)
    switch (number) {
        case SYS_mmap:
            if (with[3] & MAP_FIXED) mapping_at(with[0]);
            return note_mapping(AS_ASKED, with[1]);
        case SYS_mremap: {
            long moved = AS_ASKED;
            if (moved >= 0) forget_mapping(with[0], with[1]);
            return note_mapping(moved, with[2]);
        }
        case SYS_munmap: forget_mapping(with[0], with[1]); return AS_ASKED;
        case SYS_mprotect: mapping_at(with[0]); return AS_ASKED;
        case SYS_open:
        case SYS_openat:
        case SYS_close:
        case SYS_dup:
        case SYS_dup2:
        case SYS_dup3: return note_file(AS_ASKED);
        case SYS_rt_sigaction: return pretend(with[2], 4 * sizeof(long));
        case SYS_rt_sigprocmask: return pretend(with[2], sizeof(long));
        case SYS_sigaltstack: return pretend(with[1], sizeof(stack_t));
        case SYS_clock_gettime: return read_clock(with[0], (struct timespec *)with[1]);
        case SYS_getpid: leftovers->knows_its_id = true; return AS_ASKED;
        case SYS_tgkill: return AS_ASKED;
        case SYS_fcntl:
            if (with[1] == F_GETFD || with[1] == F_GETFL) return AS_ASKED;
            break;
        case SYS_ioctl:
            if (with[1] == TCGETS || (unsigned)with[1] == GET_TERMINAL_2 || with[1] == FIONREAD)
                return AS_ASKED;
            break;
        case SYS_prlimit64:
            if (!with[2]) return AS_ASKED;
            decline("it changes its limits");
        case SYS_clone:
        case SYS_clone3:
        case SYS_fork:
        case SYS_vfork: decline("it starts a thread or a process");
    }
    decline("it makes a system call that may leave something behind");
}

static void clear_leftovers(void) {
    // `abort` asks for it too, but then the run does not get here.
    if (leftovers->knows_its_id) decline("it asks for its process id");
    while (leftovers->mapping_count > 0) {
        struct mapping *mapping = &leftovers->mappings[--leftovers->mapping_count];
        CALL(munmap, mapping->start, mapping->length);
    }
    while (leftovers->files > 0) {
        long file = --leftovers->files;
        file < 3 ? CALL(dup2, STREAMS + file, file) : CALL(close, file);
    }
}
