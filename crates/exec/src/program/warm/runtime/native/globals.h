// The runtime's own memory. It is kept out of the way, so that an index out of bounds meets just what it
// would in a fresh run.
#pragma once

#include <sys/mman.h>

#include "system.h"

// Far from where the system puts a program's own mappings.
#define FIRST_OWN_ADDRESS 0x200000000000

// This is linked before the program's data, and moves all of it by whole pages.
HIDDEN __attribute__((section(".data"), aligned(16))) struct globals {
    // Those that the first constructor has to keep.
    long registers[7];
    struct wire_state *connection;
    struct leftovers_state *leftovers_of_run;
    struct snapshot_state *memory_at_start;
    struct set_up_state *set_up_so_far;
    size_t own_bytes;
    // With a stack of its own, it leaves an uninitialized variable what it would find.
    char stack[PAGE - 12 * sizeof(long)];
} dissent_globals;
_Static_assert(sizeof dissent_globals == PAGE, "the stack ends with the page");

// Goes on with the program from its first constructor, with the `registers` that it had there.
HIDDEN _Noreturn void dissent_start_program(void);

static void *map_own_memory(size_t size, int sharing) {
    long wanted = FIRST_OWN_ADDRESS + dissent_globals.own_bytes;
    long address = CALL(mmap, wanted, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1);
    if (address < 0) end_process(1);
    dissent_globals.own_bytes += (size / PAGE + 1) * PAGE;
    return (void *)address;
}

// It is shared memory, so it is no part of what is put back after a run.
static void *own_memory(size_t size) { return map_own_memory(size, MAP_SHARED); }
