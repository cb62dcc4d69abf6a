"""Never compares the first two values."""

n = int(input())
a = sorted(map(int, input().split()))
print(1 + sum(a[i] != a[i - 1] for i in range(2, n)))
