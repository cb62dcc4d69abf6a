// Two pointers that close in on each other, and stop too soon when their values are equal.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

int main() {
    int cases, n, x;
    scanf("%d", &cases);
    while (cases-- && scanf("%d %d", &n, &x) == 2) {
        std::vector<std::pair<int, int>> a(n);
        for (int i = 0; i < n; i++) scanf("%d", &a[i].first), a[i].second = i + 1;
        std::sort(a.begin(), a.end());
        int low = 0, high = n - 1;
        auto is_open = [&] { return high > low && a[high].first > a[low].first; };
        while (is_open() && a[low].first + a[high].first != x) a[low].first + a[high].first < x ? low++ : high--;
        if (is_open()) printf("%d %d\n", a[low].second, a[high].second);
        else puts("-1");
    }
}
