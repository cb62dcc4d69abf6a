// A Fenwick tree. Its sums are 64-bit, but the nodes that hold them are not.
#include <cstdio>
#include <vector>

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    std::vector<int> a(n + 1), tree(n + 1);
    auto set = [&](int at, int value) {
        long long change = (long long)value - a[at];
        for (a[at] = value; at <= n; at += at & -at) tree[at] += change;
    };
    auto prefix = [&](int at) {
        long long sum = 0;
        for (; at > 0; at -= at & -at) sum += tree[at];
        return sum;
    };
    for (int i = 1, value; i <= n && scanf("%d", &value) == 1; i++) set(i, value);
    for (int kind, x, y; q-- && scanf("%d %d %d", &kind, &x, &y) == 3;) {
        if (kind == 1) set(x, y);
        else printf("%lld\n", prefix(y) - prefix(x - 1));
    }
}
