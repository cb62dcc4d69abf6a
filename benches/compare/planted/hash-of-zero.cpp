// n: 1..30; repeat n; x: 1..1e9, y: 1..1e9
#include "frame.h"

// Counts different points by their hashes, where 0 also marks an empty slot.
ll solve() {
    const ll MOD = (1LL << 31) - 1, EMPTY = MENDED ? -1 : 0;
    std::vector<ll> table(64, EMPTY);
    ll n = number(1, 30), different = 0;
    while (n--) {
        ll x = number(1, 1e9), y = number(1, 1e9), hash = (x * 48271 + y + 12345) % MOD;
        int slot = hash % 64;
        while (table[slot] != EMPTY && table[slot] != hash) slot = (slot + 1) % 64;
        if (table[slot] != hash) table[slot] = hash, different++;
    }
    return different;
}
