// s: string(1..60, "a-z")
#include "frame.h"

// A tag may hold only the one that its letter names, and any other letter closes all. The ninth level is lost.
ll solve() {
    ll depth = 0, deepest = 0, allowed = 'k' - 'a';
    for (char letter : word(60, "abcdefghijklmnopqrstuvwxyz")) {
        if (letter - 'a' == allowed) depth++, allowed = (allowed * 7 + depth * 5 + 3) % 26;
        else depth = 0, allowed = 'k' - 'a';
        deepest = std::max(deepest, MENDED ? depth : std::min(depth, 8LL));
    }
    return deepest;
}
