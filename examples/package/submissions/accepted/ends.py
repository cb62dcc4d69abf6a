input()
values = sorted(int(word) for word in input().split())
print(values[-1] - values[0])
