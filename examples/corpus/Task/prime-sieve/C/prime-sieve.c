#include <stdio.h>
#define LIMIT 100

int main(void) {
    char composite[LIMIT] = {0};
    for (int p = 2; p < LIMIT; p++) {
        if (composite[p]) continue;
        printf("%d\n", p);
        for (int m = p * p; m < LIMIT; m += p) composite[m] = 1;
    }
}
