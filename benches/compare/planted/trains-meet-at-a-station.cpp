// length: 1e8..1e9, left: 1e3..1e6, right: 1e3..1e6, station: 1e7..1e9
#include "frame.h"

// Which of two trains passes a station first. When both come at once, it names the wrong one.
ll solve() {
    ll length = number(1e8, 1e9), left = number(1e3, 1e6), right = number(1e3, 1e6), station = number(1e7, 1e9);
    ll from_left = (station + 137) * right, from_right = (length - station + 59) * left;
    return MENDED ? from_left <= from_right : from_left < from_right;
}
