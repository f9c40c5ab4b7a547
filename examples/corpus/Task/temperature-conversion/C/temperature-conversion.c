#include <stdio.h>

int main(void) {
    for (int f = 0; f <= 200; f += 25)
        printf("%3d F %6.1f C\n", f, (f - 32) * 5.0 / 9.0);
    return 0;
}
