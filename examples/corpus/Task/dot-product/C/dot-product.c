#include <stdio.h>

int main(void) {
    const double a[] = {1, 3, -5}, b[] = {4, -2, -1};
    double dot = 0.0;
    for (size_t i = 0; i < sizeof a / sizeof a[0]; i++) dot += a[i] * b[i];
    printf("%g\n", dot);
}
