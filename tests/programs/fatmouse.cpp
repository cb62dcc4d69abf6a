// FatMouse and Cheese, right unless a fault is chosen: CXXFLAGS=-DEMPTY_START, or a #define before an #include.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

int n, k, cheese[100][100], memo[100][100];

int best(int row, int column) {
#ifndef TOO_SLOW
    if (memo[row][column] >= 0) return memo[row][column];
#endif
    int onward = 0;
    for (int to = std::max(0, column - k); to <= std::min(n - 1, column + k); to++)
        if (cheese[row][to] > cheese[row][column]) onward = std::max(onward, best(row, to));
    for (int to = std::max(0, row - k); to <= std::min(n - 1, row + k); to++)
        if (cheese[to][column] > cheese[row][column]) onward = std::max(onward, best(to, column));
    return memo[row][column] = cheese[row][column] + onward;
}

// Ways to go wrong that have nothing to do with the answer. Each needs a grid of at least 3x3.
void misbehave([[maybe_unused]] int cases_before, [[maybe_unused]] int last_n) {
    if (n < 3) return;
#if defined SEGFAULT
    fputs("about to fall \x1b[2J over\n", stderr);
    *(volatile int*)nullptr = 1;
#elif defined OVERRUN
    volatile int* two = new int[2];
    two[n - 1] = 1;
#elif defined SPIN
    for (volatile int forever = 1; forever;) {}
#elif defined SLEEP
    pause();
#elif defined HOG
    for (std::vector<std::vector<char>> hoard;;) hoard.emplace_back(1 << 20, 1);
#elif defined FLOOD
    for (;;) puts("yes yes yes yes yes yes yes yes");
#elif defined FLOOD_STDERR
    for (;;) fputs("no no no no no no no no\n", stderr);
#elif defined EXTRA_OUTPUT
    puts("0");
#elif defined MISSING_OUTPUT
    exit(0);
#elif defined FIRST_CASE
    if (cases_before == 0 && cheese[1][1] == 1) puts("0");
#elif defined HANG_AFTER_LARGER
    for (volatile bool forever = last_n > n; forever;) {}
#elif defined FLAKY
    // Fails the first time only: the marker outlives the process.
    if (fopen(getenv("MARKER"), "wx")) abort();
#elif defined ORPHAN
    if (fork() == 0) {
        FILE* pids = fopen(getenv("MARKER"), "a");
        fprintf(pids, "%d\n", getpid());
        fclose(pids);
    }
    pause();
#endif
}

#ifdef DEEP_STACK
int descend(int depth) {
    volatile char frame[4096] = {};
    return depth == 0 ? 0 : descend(depth - 1) + frame[depth % 4096];
}
#endif

int main() {
#ifdef DEEP_STACK
    descend(10000);
#endif
    for (int cases = 0, last_n = 0; scanf("%d %d", &n, &k) == 2 && n > 0; cases++, last_n = n) {
        for (int row = 0; row < n; row++)
            for (int column = 0; column < n; column++) {
                if (scanf("%d", &cheese[row][column]) != 1) return 1;
                memo[row][column] = -1;
            }
        misbehave(cases, last_n);
#ifdef EMPTY_START
        if (cheese[0][0] == 0) memo[0][0] = 0;
#endif
        printf("%d\n", best(0, 0));
    }
}
