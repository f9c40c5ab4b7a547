#include <stdio.h>

int main(void) {
    long fib[30] = {0, 1};
    for (int i = 2; i < 30; i++)
        fib[i] = fib[i - 1] + fib[i - 2];
    printf("%ld\n", fib[29]);
}
