"""FatMouse that never moves: right only when no neighbour is larger."""

while (n := int(input().split()[0])) > 0:
    rows = [input().split() for _ in range(n)]
    print(rows[0][0])
