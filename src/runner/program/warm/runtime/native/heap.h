// The end of the heap. Most runs move it a little, so some room beyond it stays mapped and in the snapshot.
#pragma once

#include "wire.h"

#define HEAP_ROOM (256 * PAGE)

// The snapshot puts these back too.
static long apparent_break, real_break, end_of_room;

static long whole_pages(long address) { return (address + PAGE - 1) / PAGE * PAGE; }

static void make_heap_room(void) {
    apparent_break = CALL(brk, 0);
    real_break = end_of_room = CALL(brk, whole_pages(apparent_break) + HEAP_ROOM);
}

// As `brk` does, it returns the break, moved or not.
static long move_break(long wanted) {
    long real = wanted > end_of_room ? wanted : end_of_room;
    if (wanted == 0 || (real != real_break && (real_break = CALL(brk, real)) != real)) return apparent_break;
    // `calloc` counts on memory that has been given back being zeros.
    long given_back = whole_pages(wanted);
    if (wanted < apparent_break && given_back < end_of_room) {
        CALL(madvise, given_back, end_of_room - given_back, MADV_DONTNEED);
    }
    return apparent_break = wanted;
}

static void reset_break(void) {
    if (real_break != end_of_room) CALL(brk, end_of_room);
}
