"""All distances, by Floyd and Warshall."""

from itertools import product

for _ in range(int(input())):
    n = int(input())
    distance = [[0 if u == v else n for v in range(n)] for u in range(n)]
    for _ in range(n - 1):
        u, v = (int(token) - 1 for token in input().split())
        distance[u][v] = distance[v][u] = 1
    for via, u, v in product(range(n), repeat=3):
        distance[u][v] = min(distance[u][v], distance[u][via] + distance[via][v])
    print(max(map(max, distance)))
