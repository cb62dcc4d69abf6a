/* FatMouse that never moves: right only when no neighbour is larger. */
#include <stdio.h>

int main(void) {
    int n, k, cell;
    while (scanf("%d %d", &n, &k) == 2 && n > 0)
        for (int at = 0; at < n * n && scanf("%d", &cell) == 1; at++)
            if (at == 0) printf("%d\n", cell);
    return 0;
}
