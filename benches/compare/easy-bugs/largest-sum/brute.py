"""Adds up every run of values."""

n = int(input())
a = list(map(int, input().split()))
print(max(sum(a[i:j]) for j in range(n + 1) for i in range(j)))
