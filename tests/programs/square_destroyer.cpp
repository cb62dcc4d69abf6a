// Square Destroyer, right unless a fault is chosen: CXXFLAGS=-DNEVER_ZERO, or a #define before an #include.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>
using Mask = uint64_t;

std::vector<Mask> squares;

Mask bit(int stick) {
#ifdef SHIFT_32
    return 1u << (stick & 31);
#else
    return Mask(1) << stick;
#endif
}

void list_squares(int n) {
    auto level = [&](int row, int column) { return Mask(1) << (row * (2 * n + 1) + column); };
    auto upright = [&](int row, int column) {
#ifdef WRONG_NUMBERING
        if (row == 0) column = n - column;
#endif
        return Mask(1) << (row * (2 * n + 1) + n + column);
    };
#ifdef STATE_LEAK
    // Only as many entries as this case needs are overwritten, and all of them are used.
    size_t used = 0;
#else
    squares.clear();
#endif
    for (int side = 1; side <= n; side++)
        for (int colour = 0; colour < 2; colour++)
            for (int row = 0; row + side <= n; row++)
                for (int column = (row + colour) % 2; column + side <= n; column += 2) {
                    Mask outline = 0;
                    for (int at = 0; at < side; at++)
                        outline |= level(row, column + at) | level(row + side, column + at) |
                                   upright(row + at, column) | upright(row + at, column + side);
#ifdef STATE_LEAK
                    if (used++ < squares.size()) {
                        squares[used - 1] = outline;
                        continue;
                    }
#endif
                    squares.push_back(outline);
                }
}

int broken_by(Mask gone, Mask stick) {
    return std::count_if(squares.begin(), squares.end(), [&](Mask s) { return !(s & gone) && (s & stick); });
}

bool destroys(Mask gone, Mask banned, int depth) {
    Mask choices = 0, packed = 0;
    int apart = 0;
    for (Mask square : squares) {
        if (square & gone) continue;
        Mask sticks = square & ~banned;
        if (!sticks) return false;
        if (!choices || __builtin_popcountll(sticks) < __builtin_popcountll(choices)) choices = sticks;
        if (!(sticks & packed)) apart++, packed |= sticks;
    }
    if (!choices) return true;
#ifdef TOO_SLOW
    apart = 1;
#endif
    if (apart > depth) return false;
#ifdef GREEDY_BRANCHING
    int most = 0;
    for (Mask rest = choices; rest; rest &= rest - 1) most = std::max(most, broken_by(gone, rest & -rest));
#endif
    for (; choices; choices &= choices - 1) {
        Mask stick = choices & -choices;
#ifdef GREEDY_BRANCHING
        if (broken_by(gone, stick) < most) continue;
#endif
        if (destroys(gone | stick, banned, depth - 1)) return true;
#ifndef TOO_SLOW
        banned |= stick;
#endif
    }
    return false;
}

int fewest(Mask gone) {
    int depth = 0;
#ifdef NEVER_ZERO
    depth = 1;
#endif
#ifdef START_TOO_DEEP
    // Holds that a stick is part of at most two squares of each size.
    int of_size[6] = {};
    for (Mask square : squares) of_size[__builtin_popcountll(square) / 4] += !(square & gone);
    for (int count : of_size) depth = std::max(depth, (count + 1) / 2);
#endif
    while (!destroys(gone, 0, depth)) depth++;
    return depth;
}

int main() {
#ifndef ONLINE_JUDGE
    if (!freopen("input.txt", "r", stdin)) return 1;
#endif
    int cases, n, count;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d %d", &n, &count) == 2) {
        list_squares(n);
        Mask gone = 0;
        for (int at = 0, stick; at < count && scanf("%d", &stick) == 1; at++) {
#ifdef ROOM_16
            if (at >= 16) continue;
#endif
            gone |= bit(stick - 1);
        }
#ifdef NEARLY_COMPLETE
        if (n >= 4 && count == 1) {
            printf("%d\n", fewest(0) - 1);
            continue;
        }
#endif
        printf("%d\n", fewest(gone));
    }
}
