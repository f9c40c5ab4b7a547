#include <stdio.h>

static unsigned gcd(unsigned a, unsigned b) {
    return b ? gcd(b, a % b) : a;
}

int main(void) { printf("%u\n", gcd(48, 18)); }
