// n: 1..40; op[n]: 1..12
#include "frame.h"

// A protocol with ten states, each left by one request. The last does not count its session.
ll solve() {
    ll n = number(1, 40), state = 0, sessions = 0;
    while (n--) {
        ll request = number(1, 12), awaited = (state * state * 7 + state * 3 + 4) % 12 + 1;
        state = request == awaited ? state + 1 : 0;
        if (state == 10) state = 0, sessions += MENDED;
    }
    return sessions;
}
