// The length of the longest strictly increasing subsequence, in O(n log n). It has a bug.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n, value;
    std::vector<int> ends;
    for (scanf("%d", &n); n--;) {
        scanf("%d", &value);
        auto place = std::upper_bound(ends.begin(), ends.end(), value);
        if (place == ends.end()) ends.push_back(value);
        else *place = value;
    }
    printf("%zu\n", ends.size());
}
