import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(20, 50)
print(n)
print(*(random.randint(1, 100) for _ in range(n)))
