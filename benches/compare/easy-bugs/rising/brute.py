n = int(input())
values = list(map(int, input().split()))
longest = [1] * n
for end in range(n):
    for before in range(end):
        if values[before] < values[end]:
            longest[end] = max(longest[end], longest[before] + 1)
print(max(longest))
