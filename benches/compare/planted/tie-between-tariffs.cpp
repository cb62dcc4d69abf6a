// n: 2..30, flat: 1e9..1e11; a[n]: 1e6..1e9
#include "frame.h"

// The cheaper of a flat and a metered tariff. A tie should go to the flat one.
ll solve() {
    ll n = number(2, 30), flat = number(1e9, 1e11) + 4999, metered = 0;
    while (n--) metered += 3 * number(1e6, 1e9) + 271;
    return MENDED ? flat <= metered : flat < metered;
}
