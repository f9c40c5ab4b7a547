#include <stdio.h>

int main(void) {
    unsigned steps = 0;
    for (unsigned long n = 27; n != 1; steps++)
        n = (n & 1) ? 3 * n + 1 : n >> 1;
    printf("%u steps\n", steps);
}
