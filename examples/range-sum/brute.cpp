#include <cstdio>
#include <vector>

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    std::vector<long long> a(n + 1);
    for (int i = 1; i <= n; i++) scanf("%lld", &a[i]);
    for (long long kind, x, y; q-- && scanf("%lld %lld %lld", &kind, &x, &y) == 3;) {
        if (kind == 1) {
            a[x] = y;
            continue;
        }
        long long sum = 0;
        for (long long i = x; i <= y; i++) sum += a[i];
        printf("%lld\n", sum);
    }
}
