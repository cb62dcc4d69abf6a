// n: 1..30, room: 3e9..1e10; w[n]: 1e8..1e9
#include "frame.h"

// The bins that next fit needs. An item that fills a bin exactly is put in the next one.
ll solve() {
    ll n = number(1, 30), room = number(3e9, 1e10), left = room, bins = 1;
    while (n--) {
        ll weight = number(1e8, 1e9), padded = weight + weight / 7 + 13;
        if (MENDED ? padded > left : padded >= left) bins++, left = room;
        left -= padded;
    }
    return bins;
}
