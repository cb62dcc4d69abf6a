// n: 2..20; repeat n; x: 1..1e6, y: 1e5..1e7
#include "frame.h"

// Counts different points, each packed into one number by a base that is too small for y.
ll solve() {
    const ll BASE = MENDED ? 1e8 : 1237 * 4019;
    std::vector<ll> keys;
    for (ll n = number(2, 20); n--;) {
        ll x = number(1, 1e6), key = x * BASE + number(1e5, 1e7);
        bool is_new = true;
        for (ll other : keys) is_new &= other != key;
        if (is_new) keys.push_back(key);
    }
    return keys.size();
}
