// testlib's convention: `check input output answer`. 0 accepts, 1 rejects, 3 is the checker's own failure.
#include <fstream>
#include <iostream>
#include <vector>

int end_with(int status, const char* why) {
    std::cerr << why << '\n';
    return status;
}

int main(int, char** files) {
    std::ifstream input(files[1]), output(files[2]), answer(files[3]);
    long long cases, n, x, i, j, jury;
    for (input >> cases; cases-- && input >> n >> x;) {
        std::vector<long long> a(n);
        for (auto& value : a) input >> value;
        if (answer >> jury, jury != -1) answer >> jury;
        if (!(output >> i)) return end_with(1, "an answer is missing");
        if (i == -1 && jury != -1) return end_with(1, "there is a pair");
        if (i == -1) continue;
        if (!(output >> j) || i == j || i < 1 || j < 1 || i > n || j > n || a[i - 1] + a[j - 1] != x)
            return end_with(1, "that is not such a pair");
        if (jury == -1) return end_with(3, "the reference missed a pair");
    }
    return output >> std::ws, output.eof() ? 0 : end_with(1, "there is extra output");
}
