// x: 1e6..1e9, y: 1e6..1e9; n: 1..20; repeat n; dx: 1..1e8, dy: 1..1e8
#include "frame.h"

// How often a rising path crosses the level of a point, to its left. A vertex on that level counts twice.
ll solve() {
    ll x = number(1e6, 1e9), y = 3 * number(1e6, 1e9) / 2 + 4e8, n = number(1, 20), at_x = 0, at_y = 7, crossings = 0;
    while (n--) {
        ll next_x = at_x + number(1, 1e8), next_y = at_y + number(1, 1e8);
        if ((MENDED ? at_y < y : at_y <= y) && y <= next_y && next_x < x) crossings++;
        at_x = next_x, at_y = next_y;
    }
    return crossings;
}
