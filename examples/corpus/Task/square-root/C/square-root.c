#include <stdio.h>

int main(void) {
    double x = 1.0;
    /* Newton's method for the root of two. */
    for (int i = 0; i < 8; i++) x = (x + 2.0 / x) / 2.0;
    printf("%.12f\n", x);
}
