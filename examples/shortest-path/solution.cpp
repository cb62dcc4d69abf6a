// Dijkstra's algorithm, marking a vertex when it is pushed rather than when it is popped.
#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> edges(n + 1);
    for (int u, v, w; m-- && scanf("%d %d %d", &u, &v, &w) == 3;) {
        edges[u].push_back({v, w});
        edges[v].push_back({u, w});
    }
    std::vector<long long> distance(n + 1, -1);
    std::priority_queue<std::pair<long long, int>> nearest;
    distance[1] = 0;
    for (nearest.push({0, 1}); !nearest.empty();) {
        int from = nearest.top().second;
        nearest.pop();
        for (auto edge : edges[from]) {
            if (distance[edge.first] >= 0) continue;
            distance[edge.first] = distance[from] + edge.second;
            nearest.push({-distance[edge.first], edge.first});
        }
    }
    for (int vertex = 1; vertex <= n; vertex++) printf("%lld%c", distance[vertex], " \n"[vertex == n]);
}
