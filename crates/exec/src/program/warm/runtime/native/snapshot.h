// A copy of all the memory that a program can write to: data, heap, stack, and the C library's own.
//
// Pages that are in use are copied back. The others, such as most of a large global array, are handed back
// to the system, which gives zeros for them next time.
#pragma once

#include "maps.h"

// A page fault costs as much as zeroing ten pages, so this many of those that runs touch are kept too.
#define MOST_WARM_PAGES 48
#define RUNS_TO_LEARN_FROM 4
// Up to this much heap that the first run has added is kept. A stray access to it does not fault, as it might
// in a fresh run that has not yet asked for it.
#define MOST_HEAP_GROWTH (64 * PAGE)
// Programs are given no larger stack.
#define DEEPEST_STACK (1UL << 36)

struct region {
    char *start, *end;
    // All of it, if it comes from a file.
    char *copy;
    // Where its mapping starts; a stack may grow beyond.
    char *mapped;
};

struct page {
    char *start;
    // None for zeros.
    char *copy;
};

struct snapshot_state {
    struct region regions[64];
    size_t region_count;
    // In the order of their addresses.
    struct page pages[512];
    size_t page_count, warm_pages, runs;
    char copies[512][PAGE];
    long heap_end;
    // There is none if nothing has been allocated yet.
    struct region *heap;
};
#define snapshot (dissent_globals.memory_at_start)

static void add_region(const char *line) {
    const char *rights = rights_in(line);
    if (rights[1] != 'w' || rights[3] != 'p') return;
    if (snapshot->region_count == COUNT(snapshot->regions)) decline("it loads too many libraries");
    struct region *region = &snapshot->regions[snapshot->region_count++];
    region->start = region->mapped = range_in(line).start;
    region->end = range_in(line).end;
    if (*inode_in(line) != '0') region->copy = own_memory(region->end - region->start);
    if (starts_with(name_in(line), "[heap]")) snapshot->heap = region;
    if (starts_with(name_in(line), "[stack]")) {
        struct rlimit limit = {0, 0};
        CALL(getrlimit, RLIMIT_STACK, &limit);
        region->start = region->end - least(limit.rlim_cur, DEEPEST_STACK) / PAGE * PAGE;
    }
}

// It stays as it is, if it is kept already.
static struct page *keep(char *start) {
    struct page *place = snapshot->pages, *end = place + snapshot->page_count;
    while (place < end && place->start < start) place++;
    if (place < end && place->start == start) return NULL;
    if (snapshot->page_count++ == COUNT(snapshot->pages)) decline("it starts with too much in memory");
    for (; end > place; end--) end[0] = end[-1];
    *place = (struct page){start, NULL};
    return place;
}

static void keep_as_it_is(char *start) {
    struct page *page = keep(start);
    page->copy = snapshot->copies[snapshot->page_count - 1];
    copy_bytes(page->copy, start, PAGE);
}

static void keep_as_zeros(char *start) {
    if (snapshot->warm_pages < MOST_WARM_PAGES && keep(start)) snapshot->warm_pages++;
}

// From the highest down, since the stack, the heap and the library's data come after a program's own arrays.
static void for_each_page_in_use(void (*visit)(char *start)) {
    for (struct region *region = snapshot->regions + snapshot->region_count; region-- > snapshot->regions;) {
        for (char *end = region->end; !region->copy && end > region->mapped;) {
            size_t pages = least((end - region->mapped) / PAGE, sizeof wire->buffer);
            end -= pages * PAGE;
            if (CALL(mincore, end, pages * PAGE, wire->buffer) < 0) decline("its memory cannot be listed");
            while (pages-- > 0) {
                if (wire->buffer[pages] & 1) visit(end + pages * PAGE);
            }
        }
    }
}

static void take_snapshot(void) {
    snapshot = own_memory(sizeof *snapshot);
    snapshot->heap_end = CALL(brk, 0);
    for_each_mapping(add_region);
    for (struct region *region = snapshot->regions; region < snapshot->regions + snapshot->region_count;
         region++) {
        if (region->copy) copy_bytes(region->copy, region->start, region->end - region->start);
    }
    for_each_page_in_use(keep_as_it_is);
}

static void drop_between(char *start, char *end) {
    if (start < end) CALL(madvise, start, end - start, MADV_DONTNEED);
}

static void drop_pages_that_are_not_kept(const struct region *region) {
    char *start = region->start;
    for (const struct page *page = snapshot->pages; page < snapshot->pages + snapshot->page_count; page++) {
        if (page->start < start || page->start >= region->end) continue;
        drop_between(start, page->start);
        start = page->start + PAGE;
    }
    drop_between(start, region->end);
}

// Most programs grow the heap before they read, for their streams' buffers, and those pages would fault in
// each run. Once it has a heap, the C library goes by its own record of the end, so it does not see the
// difference.
static void keep_growth_of_heap(void) {
    long end = CALL(brk, 0);
    if (!snapshot->heap || end <= snapshot->heap_end || end > snapshot->heap_end + MOST_HEAP_GROWTH) return;
    snapshot->heap_end = end;
    snapshot->heap->end = (char *)((end + PAGE - 1) / PAGE * PAGE);
}

// A run without a page fault has touched only the pages that are kept.
static void restore_snapshot(bool has_faulted) {
    if (snapshot->runs == 0) keep_growth_of_heap();
    CALL(brk, snapshot->heap_end);
    if (snapshot->runs++ < RUNS_TO_LEARN_FROM) for_each_page_in_use(keep_as_zeros);
    for (struct region *region = snapshot->regions; region < snapshot->regions + snapshot->region_count;
         region++) {
        if (region->copy) {
            copy_bytes(region->start, region->copy, region->end - region->start);
        } else if (has_faulted) {
            drop_pages_that_are_not_kept(region);
        }
    }
    for (const struct page *page = snapshot->pages; page < snapshot->pages + snapshot->page_count; page++) {
        if (page->copy) {
            copy_bytes(page->start, page->copy, PAGE);
        } else {
            zero_bytes(page->start, PAGE);
        }
    }
}
