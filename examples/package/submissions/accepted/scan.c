#include <stdio.h>

int main(void) {
    int n, value, least = 1000, most = -1000;
    for (scanf("%d", &n); n--;) {
        scanf("%d", &value);
        if (value < least) least = value;
        if (value > most) most = value;
    }
    printf("%d\n", most - least);
}
