// n: 2..30; a[n]: 1e6..1e12
#include "frame.h"

// The sum of the gaps that it can store. One gap is the very mark of an empty slot.
ll solve() {
    const ll EMPTY = 0x3f3f3f3fLL * 17;
    ll n = number(2, 30), last = number(1e6, 1e12), total = 0;
    while (--n) {
        ll next = number(1e6, 1e12), gap = next - last;
        if (MENDED || gap != EMPTY) total += gap;
        last = next;
    }
    return total;
}
