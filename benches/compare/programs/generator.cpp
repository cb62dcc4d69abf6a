// The generator of a typical stress-test loop: one small random FatMouse case for each seed.
#include <cstdlib>
#include <iostream>
#include <random>

int main(int, char** arguments) {
    std::mt19937 random(atoi(arguments[1]));
    int n = 1 + random() % 5;
    std::cout << n << ' ' << 1 + random() % n << '\n';
    for (int cell = 1; cell <= n * n; cell++) std::cout << random() % 101 << (cell % n ? ' ' : '\n');
    std::cout << "-1 -1\n";
}
