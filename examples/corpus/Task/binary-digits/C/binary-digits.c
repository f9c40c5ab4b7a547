#include <stdint.h>
#include <stdio.h>

int main(void) {
    uint8_t n = 0x5A;
    for (int bit = 7; bit >= 0; bit--) putchar('0' + ((n >> bit) & 1));
    puts("");
}
