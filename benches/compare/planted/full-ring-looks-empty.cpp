// q: 1..40; repeat q; kind: 1..2, bytes: 1..1e7
#include "frame.h"

// The bytes left in a ring buffer after some writes and reads. One that is just full is taken for empty.
ll solve() {
    const ll CAPACITY = 37 * 1021 * 1013;
    ll q = number(1, 40), head = 0, tail = 0, held = 0;
    while (q--) {
        ll kind = number(1, 2), bytes = number(1, 1e7);
        if (kind == 1 && held + bytes <= CAPACITY) head = (head + bytes) % CAPACITY, held += bytes;
        if (kind == 2 && bytes <= held) tail = (tail + bytes) % CAPACITY, held -= bytes;
        if (!MENDED && head == tail) held = 0;
    }
    return held;
}
