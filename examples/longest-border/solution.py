"""The prefix function, with an `if` where the `while` should be."""

import sys

for s in sys.stdin.read().split():
    border = [0] * len(s)
    for i in range(1, len(s)):
        length = border[i - 1]
        if length > 0 and s[i] != s[length]:
            length = border[length - 1]
        border[i] = length + 1 if s[i] == s[length] else 0
    print(border[-1])
