// s: string(1..40, "a-z")
#include "frame.h"

// The letters of a running-key cipher's plain text. A leftover from debugging stops at one word.
ll solve() {
    std::string text = word(40, "abcdefghijklmnopqrstuvwxyz");
    const char *stop = "halted";
    int key = 3, matched = 0, letters = 0;
    for (char letter : text) {
        char plain = 'a' + (letter - 'a' + 26 - key) % 26;
        key = (key + plain) % 26, letters++;
        matched = plain == stop[matched] ? matched + 1 : 0;
        if (!stop[matched]) {
            if (!MENDED) break;
            matched = 0;
        }
    }
    return letters;
}
