"""One case of FatMouse, as a contestant would write it."""

import sys
from functools import lru_cache

sys.setrecursionlimit(10**6)
n, k = map(int, input().split())
cheese = [list(map(int, input().split())) for _ in range(n)]


@lru_cache(None)
def eat(row: int, column: int) -> int:
    most = 0
    for step in range(-k, k + 1):
        for r, c in (row + step, column), (row, column + step):
            if 0 <= r < n and 0 <= c < n and cheese[r][c] > cheese[row][column]:
                most = max(most, eat(r, c))
    return cheese[row][column] + most


print(eat(0, 0))
