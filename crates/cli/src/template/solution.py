"""The same in linear time. To see a finding, start `best` at 0."""

for _ in range(int(input())):
    input()
    a = [int(token) for token in input().split()]
    best = a[0]
    ending_here = 0
    for number in a:
        ending_here = max(ending_here, 0) + number
        best = max(best, ending_here)
    print(best)
