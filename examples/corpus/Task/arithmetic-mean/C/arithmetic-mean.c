#include <stdio.h>

int main(void) {
    double x, total = 0;
    int n = 0;
    for (; scanf("%lf", &x) == 1; n++) total += x;
    if (n == 0) return 1;
    printf("%.3f\n", total / n);
}
