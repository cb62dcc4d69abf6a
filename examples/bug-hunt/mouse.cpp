// FatMouse and Cheese. It passes the sample, and it has one bug.
#include <algorithm>
#include <cstdio>

const int down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
int n, k, cheese[100][100], memo[100][100];

int best(int row, int column) {
    if (memo[row][column] >= 0) return memo[row][column];
    int onward = 0;
    for (int way = 0; way < 4; way++)
        for (int step = 1; step <= k; step++) {
            int r = row + down[way] * step, c = column + right[way] * step;
            if (r < 0 || c < 0 || r >= n || c >= n) break;
            if (cheese[r][c] <= cheese[row][column]) break;
            onward = std::max(onward, best(r, c));
        }
    return memo[row][column] = cheese[row][column] + onward;
}

int main() {
    while (scanf("%d %d", &n, &k) == 2 && n > 0) {
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) scanf("%d", &cheese[r][c]), memo[r][c] = -1;
        printf("%d\n", best(0, 0));
    }
}
