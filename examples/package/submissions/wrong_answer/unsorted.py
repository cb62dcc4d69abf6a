input()
values = [int(word) for word in input().split()]
print(abs(values[-1] - values[0]))
