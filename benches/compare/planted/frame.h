// What the planted bugs share. Each file starts with its description, and has a `solve` that is right if MENDED.
// With RAW_TEXT it is a libFuzzer target, which runs both versions on each text that is a legal input.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

typedef long long ll;
ll solve();

#ifndef RAW_TEXT

#ifndef MENDED
#define MENDED false
#endif

inline ll number(ll, ll) {
    ll value;
    return scanf("%lld", &value) == 1 ? value : 0;
}

inline std::string word(size_t, const char *) {
    static char text[1024];
    return scanf("%1023s", text) == 1 ? text : "";
}

int main() { printf("%lld\n", solve()); }

#else

struct Illegal {};
static bool MENDED;
static const char *rest;
static long runs, legal_runs;

inline std::string word(size_t longest, const char *alphabet) {
    rest += strspn(rest, " \n");
    std::string token(rest, strcspn(rest, " \n"));
    rest += token.size();
    if (token.empty() || token.size() > longest || token.find_first_not_of(alphabet) != token.npos) throw Illegal();
    return token;
}

inline ll number(ll low, ll high) {
    std::string digits = word(18, "0123456789");
    ll value = atoll(digits.c_str());
    if (value < low || value > high || std::to_string(value) != digits) throw Illegal();
    return value;
}

static void count_runs() { fprintf(stderr, "legal: %ld of %ld\n", legal_runs, runs); }

extern "C" int LLVMFuzzerTestOneInput(const char *bytes, size_t length) {
    if (runs++ == 0) atexit(count_runs);
    std::string text(bytes, length);
    ll answers[2];
    try {
        for (bool mended : {false, true}) {
            MENDED = mended, rest = text.c_str();
            answers[mended] = solve();
        }
    } catch (Illegal) {
        return 0;
    }
    if (rest + strspn(rest, " \n") != text.c_str() + length) return 0;
    legal_runs++;
    if (answers[0] != answers[1]) count_runs(), abort();
    return 0;
}

#endif
