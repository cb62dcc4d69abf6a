// FatMouse as a contestant would write it. It reads cases up to `-1 -1` or the end.
#include <bits/stdc++.h>
using namespace std;

int n, k, cheese[105][105], best[105][105];

int eat(int row, int column) {
    int& known = best[row][column];
    if (known >= 0) return known;
    int most = 0;
    for (int step = -k; step <= k; step++)
        for (auto [r, c] : {pair{row + step, column}, pair{row, column + step}})
            if (r >= 0 && r < n && c >= 0 && c < n && cheese[r][c] > cheese[row][column]) most = max(most, eat(r, c));
    return known = cheese[row][column] + most;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    while (cin >> n >> k && n > 0) {
        for (int row = 0; row < n; row++)
            for (int column = 0; column < n; column++) cin >> cheese[row][column], best[row][column] = -1;
        cout << eat(0, 0) << '\n';
    }
}
