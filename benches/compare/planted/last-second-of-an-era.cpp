// t: 1..1e15, zone: 1..24
#include "frame.h"

// The year of a time, rounded to the minute. The carry is lost at the very end of a 400-year cycle.
ll solve() {
    const ll DAY = 24 * 60 * 60, ERA = 400 * 365 + 97;
    ll time = number(1, 1e15);
    time += number(1, 24) * 3600;
    ll era = time / DAY / ERA, day = time / DAY % ERA, second = time % DAY;
    if (second >= DAY - 30) {
        if (++day == ERA) day = 0, era += MENDED;
    }
    return 400 * era + day * 400 / ERA;
}
