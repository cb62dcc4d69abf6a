// Joins the two deepest branches, but only those of the root.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

std::vector<std::vector<int>> neighbours;

std::pair<int, int> two_deepest(int vertex, int parent) {
    int first = 0, second = 0;
    for (int child : neighbours[vertex]) {
        if (child == parent) continue;
        second = std::max(second, two_deepest(child, vertex).first + 1);
        if (second > first) std::swap(first, second);
    }
    return {first, second};
}

int main() {
    int cases, n;
    scanf("%d", &cases);
    while (cases-- && scanf("%d", &n) == 1) {
        neighbours.assign(n + 1, {});
        for (int edge = 1, u, v; edge < n && scanf("%d %d", &u, &v) == 2; edge++) {
            neighbours[u].push_back(v);
            neighbours[v].push_back(u);
        }
        auto branches = two_deepest(1, 0);
        printf("%d\n", branches.first + branches.second);
    }
}
