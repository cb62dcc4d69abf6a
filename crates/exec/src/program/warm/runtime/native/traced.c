// The warm runtime for a traced copy of a program. The compiler calls it at each block and each comparison.
// Its tables are the program's own memory, so each run starts with empty ones. `traced/mod.rs` gives the
// format.
#define IS_TRACED true
#include "runtime.c"

// A tenth of a second or two.
#define MOST_STEPS 40000000
// An index has twice as many slots as its table has room, so a search in it always ends.
#define MOST_EDGES 8192
#define MOST_COMPARISONS 4096
#define AT_ONE_PLACE 64

extern const char __ehdr_start[] HIDDEN;
#define PLACE ((uint32_t)((const char *)__builtin_return_address(0) - __ehdr_start))

static struct {
    uint64_t steps;
    uint32_t last_place, edge_count, comparison_count;
    bool has_overflowed, is_written;
    uint16_t edge_index[2 * MOST_EDGES], comparison_index[2 * MOST_COMPARISONS];
    struct edge {
        uint32_t from, to, count;
    } edges[MOST_EDGES];
    struct comparison {
        uint32_t site, times_equal;
        int64_t left, right;
    } comparisons[MOST_COMPARISONS];
} trace;

static void put_number(uint64_t number) {
    if (wire->buffered + 20 > sizeof wire->buffer) {
        CALL(write, STREAMS + 1, wire->buffer, wire->buffered);
        wire->buffered = 0;
    }
    wire->buffer[wire->buffered++] = ' ';
    for (int shift = (63 - __builtin_clzll(number | 1)) / 4 * 4; shift >= 0; shift -= 4) {
        wire->buffer[wire->buffered++] = "0123456789abcdef"[number >> shift & 15];
    }
}

__attribute__((destructor)) static void write_trace(void) {
    static const char mark[] = "\n#dissent-trace";
    if (!wire || __atomic_exchange_n(&trace.is_written, true, __ATOMIC_RELAXED)) return;
    copy_bytes(wire->buffer, mark, wire->buffered = sizeof mark - 1);
    size_t edges = least(trace.edge_count, MOST_EDGES);
    put_number(trace.steps);
    put_number(trace.steps < MOST_STEPS && !trace.has_overflowed);
    put_number(edges);
    for (const struct edge *edge = trace.edges; edge < trace.edges + edges; edge++) {
        put_number(edge->from), put_number(edge->to), put_number(edge->count);
    }
    for (size_t at = 0; at < least(trace.comparison_count, MOST_COMPARISONS); at++) {
        const struct comparison *it = &trace.comparisons[at];
        put_number(it->site), put_number(it->times_equal), put_number(it->left), put_number(it->right);
    }
    wire->buffer[wire->buffered++] = '\n';
    CALL(write, STREAMS + 1, wire->buffer, wire->buffered);
}

// Not by the runtime's own instruction, which would end the server and not just the run.
static void cut_off(void) {
    write_trace();
    __asm__ volatile("syscall" : : "a"(SYS_exit_group), "D"(0) : "rcx", "r11", "memory");
}

static uint32_t scrambled(uint32_t key) { return key * 0x9e3779b1 >> 16; }

// The next row of a table, counted from 1, or 0 if it is full. Threads may at worst list one thing twice.
static uint32_t claim(uint32_t *count, uint32_t most) {
    uint32_t row = *count < most ? __atomic_add_fetch(count, 1, __ATOMIC_RELAXED) : most + 1;
    if (row > most) trace.has_overflowed = true;
    return row <= most ? row : 0;
}

void __sanitizer_cov_trace_pc(void) {
    uint32_t from = trace.last_place, to = trace.last_place = PLACE;
    // The steps of a set-up that all runs share count toward no run's limit.
    if (!(set_up && set_up->is_under_way) && ++trace.steps == MOST_STEPS) cut_off();
    for (uint32_t at = scrambled(31 * from + to);; at++) {
        uint16_t *slot = &trace.edge_index[at % COUNT(trace.edge_index)], row = *slot;
        if (!row) {
            if (!(row = claim(&trace.edge_count, MOST_EDGES))) return;
            trace.edges[row - 1] = (struct edge){from, to, 0};
            *slot = row;
        }
        struct edge *edge = &trace.edges[row - 1];
        if (edge->from == from && edge->to == to) {
            edge->count++;
            return;
        }
    }
}

static uint64_t distance(int64_t left, int64_t right) {
    return left < right ? (uint64_t)right - left : (uint64_t)left - right;
}

static void compare(uint32_t site, int64_t left, int64_t right) {
    for (uint32_t at = scrambled(site);; at++) {
        uint16_t *slot = &trace.comparison_index[at % COUNT(trace.comparison_index)], row = *slot;
        if (!row) {
            if (!(row = claim(&trace.comparison_count, MOST_COMPARISONS))) return;
            trace.comparisons[row - 1].site = site;
            *slot = row;
        }
        struct comparison *it = &trace.comparisons[row - 1];
        if (it->site != site) continue;
        if (left == right) {
            it->times_equal++;
        } else if (it->left == it->right || distance(left, right) < distance(it->left, it->right)) {
            it->left = left, it->right = right;
        }
        return;
    }
}

#define ON(name, type) \
    void __sanitizer_cov_trace_##name(type left, type right) { compare(PLACE *AT_ONE_PLACE, left, right); }
ON(cmp1, int8_t)
ON(cmp2, int16_t)
ON(cmp4, int32_t)
ON(cmp8, int64_t)
ON(const_cmp1, int8_t)
ON(const_cmp2, int16_t)
ON(const_cmp4, int32_t)
ON(const_cmp8, int64_t)
ON(cmpf, float)
ON(cmpd, double)

// `cases` has their number, their width in bits, and then their values.
void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t *cases) {
    int unused_bits = 64 - least(cases[1], 64);
    for (size_t at = 0; at < least(cases[0], AT_ONE_PLACE); at++) {
        compare(PLACE * AT_ONE_PLACE + at, (int64_t)(value << unused_bits) >> unused_bits,
                (int64_t)(cases[2 + at] << unused_bits) >> unused_bits);
    }
}
