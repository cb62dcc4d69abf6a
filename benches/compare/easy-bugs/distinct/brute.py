"""Counts the different values."""

input()
print(len(set(input().split())))
