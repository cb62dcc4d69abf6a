// Relaxes every edge n times.
#include <algorithm>
#include <array>
#include <cstdio>
#include <vector>

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    std::vector<std::array<int, 3>> edges(m);
    for (auto& e : edges) scanf("%d %d %d", &e[0], &e[1], &e[2]);
    std::vector<long long> distance(n + 1, 1e18);
    distance[1] = 0;
    for (int round = 0; round < n; round++)
        for (auto& e : edges) {
            distance[e[0]] = std::min(distance[e[0]], distance[e[1]] + e[2]);
            distance[e[1]] = std::min(distance[e[1]], distance[e[0]] + e[2]);
        }
    for (int vertex = 1; vertex <= n; vertex++) printf("%lld%c", distance[vertex], " \n"[vertex == n]);
}
