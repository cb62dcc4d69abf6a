input()
values = list(map(int, input().split()))
longest: list[int] = []
for value in values:
    before = [length for length, end in zip(longest, values, strict=False) if end < value]
    longest.append(1 + max(before, default=0))
print(max(longest))
