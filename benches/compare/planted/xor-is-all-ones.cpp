// n: 3..30; a[n]: 1..1e9
#include "frame.h"

// The last prefix of an exclusive or, salted. A memo takes one value of it for "not yet known".
ll solve() {
    const ll UNKNOWN = MENDED ? -1 : (1 << 30) - 1;
    ll n = number(3, 30), prefix = 0x2545f491 >> 1 ^ 0x1b873593, known = 0;
    for (ll i = 0; i < n; i++) {
        prefix ^= number(1, 1e9);
        if (i >= 2 && prefix != UNKNOWN) known++;
    }
    return known;
}
