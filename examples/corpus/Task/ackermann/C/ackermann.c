#include <stdio.h>

int ack(int m, int n) {
    if (!m) return n + 1;
    return ack(m - 1, n ? ack(m, n - 1) : 1);
}

int main(void) { printf("A(2,3) = %d\n", ack(2, 3)); }
