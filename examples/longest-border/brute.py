"""Tries every length."""

import sys

for s in sys.stdin.read().split():
    print(max(length for length in range(len(s)) if s.endswith(s[:length])))
