// n: 2..30, m: 1..60; repeat m; u: 1..n, v: 1..n, w: 1..1e9
#include "frame.h"

// The vertices that can be reached from the first. A distance may happen to be the mark for none.
ll solve() {
    int n = number(2, 30), m = number(1, 60), none;
    memset(&none, 0x7f, sizeof none);
    const ll NONE = MENDED ? -1 : none;
    std::vector<ll> from(m), to(m), weight(m), distance(n + 1, NONE);
    for (int i = 0; i < m; i++) from[i] = number(1, n), to[i] = number(1, n), weight[i] = number(1, 1e9);
    distance[1] = 0;
    for (int round = 0; round < n; round++)
        for (int i = 0; i < m; i++) {
            if (distance[from[i]] == NONE) continue;
            ll through = distance[from[i]] + weight[i];
            if (distance[to[i]] == NONE || through < distance[to[i]]) distance[to[i]] = through;
        }
    ll reached = 0;
    for (int v = 1; v <= n; v++) reached += distance[v] != NONE;
    return reached;
}
