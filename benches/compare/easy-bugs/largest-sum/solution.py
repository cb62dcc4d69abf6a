"""Allows an empty run."""

n = int(input())
best = run = 0
for x in map(int, input().split()):
    run = max(run + x, 0)
    best = max(best, run)
print(best)
