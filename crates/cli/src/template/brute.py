"""The largest sum of a non-empty run of numbers, by trying every run."""

for _ in range(int(input())):
    n = int(input())
    a = [int(token) for token in input().split()]
    print(max(sum(a[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
