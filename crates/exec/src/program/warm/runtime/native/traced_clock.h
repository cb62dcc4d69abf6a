// The clocks of a traced copy. Reading one does not end its set-up, since many programs draw a seed that way.
//
// In each run, a clock goes on from where the set-up last read it. Otherwise a loop that is timed from that
// reading would be skipped, and its lines would be named as never run.
#pragma once

#include <sys/time.h>
#include <time.h>

#include "calls.h"
#include "set_up.h"

#define NANOSECONDS 1000000000L

// This is the program's own memory, so each run starts with what the set-up left.
static struct clock_state {
    // The set-up's last reading, until the run has taken one of its own.
    int64_t shared_reading;
    int64_t time_skipped;
} clocks[CLOCK_BOOTTIME + 1];

static bool is_in_set_up(void) { return set_up && set_up->is_under_way; }

static long read_traced_clock(clockid_t id, struct timespec *time) {
    long result = leftovers ? read_clock(id, time) : CALL(clock_gettime, id, time);
    if (result < 0 || (size_t)id >= COUNT(clocks)) return result;
    struct clock_state *clock = &clocks[id];
    int64_t now = NANOSECONDS * time->tv_sec + time->tv_nsec;
    if (is_in_set_up()) {
        clock->shared_reading = now;
    } else if (clock->shared_reading) {
        *clock = (struct clock_state){.time_skipped = now - clock->shared_reading};
    }
    now -= clock->time_skipped;
    *time = (struct timespec){now / NANOSECONDS, now % NANOSECONDS};
    return 0;
}

static struct timespec time_on(clockid_t id) {
    struct timespec time = {0};
    read_traced_clock(id, &time);
    return time;
}

// These take the place of the C library's. They are weak, since a program may have a `time` of its own.
#define WEAK __attribute__((weak))

WEAK int clock_gettime(clockid_t id, struct timespec *time) {
    return read_traced_clock(id, time) < 0 ? -1 : 0;
}

WEAK int gettimeofday(struct timeval *time, void *zone) {
    (void)zone;
    struct timespec now = time_on(CLOCK_REALTIME);
    *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

WEAK time_t time(time_t *copy) {
    time_t seconds = time_on(CLOCK_REALTIME).tv_sec;
    if (copy) *copy = seconds;
    return seconds;
}

WEAK clock_t clock(void) {
    struct timespec now = time_on(CLOCK_PROCESS_CPUTIME_ID);
    return now.tv_sec * CLOCKS_PER_SEC + now.tv_nsec / (NANOSECONDS / CLOCKS_PER_SEC);
}
