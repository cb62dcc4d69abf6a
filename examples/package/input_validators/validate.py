import re
import sys

NUMBER = r"(?:0|-?[1-9]\d*)"
match = re.fullmatch(rf"({NUMBER})\n({NUMBER}(?: {NUMBER})*)\n", sys.stdin.read())
assert match
values = [int(word) for word in match[2].split()]
assert int(match[1]) == len(values) <= 1000
assert all(abs(value) <= 1000 for value in values)
sys.exit(42)
