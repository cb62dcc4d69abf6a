"""Tries every pair."""

from itertools import combinations

for _ in range(int(input())):
    n, x = map(int, input().split())
    a = [int(token) for token in input().split()]
    pairs = (f"{i + 1} {j + 1}" for i, j in combinations(range(n), 2) if a[i] + a[j] == x)
    print(next(pairs, "-1"))
