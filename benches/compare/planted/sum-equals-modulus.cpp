// n: 1..40; a[n]: 1..1e8
#include "frame.h"

// The sum of i * a[i], modulo a prime. A sum of just the modulus is not reduced.
ll solve() {
    const ll MOD = (119 << 23) + 1;
    ll n = number(1, 40), sum = 0;
    for (ll i = 1; i <= n; i++) {
        sum += i * number(1, 1e8) % MOD;
        if (MENDED ? sum >= MOD : sum > MOD) sum -= MOD;
    }
    return sum;
}
