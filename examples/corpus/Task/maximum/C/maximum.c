#include <limits.h>
#include <stdio.h>

int main(void) {
    int v[5] = {4, 19, -2, 7, 11}, best = INT_MIN;
    for (int *p = v; p < v + 5; ++p)
        if (*p > best) best = *p;
    printf("max = %d\n", best);
}
