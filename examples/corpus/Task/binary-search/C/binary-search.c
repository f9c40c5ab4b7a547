#include <stdio.h>
#include <stdlib.h>

static int cmp(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

int main(void) {
    int xs[] = {1, 3, 5, 7}, key = 5;
    int *hit = bsearch(&key, xs, 4, sizeof *xs, cmp);
    if (hit != NULL) printf("%td\n", hit - xs);
}
