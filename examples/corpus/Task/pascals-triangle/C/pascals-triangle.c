#include <stdio.h>

int main(void) {
    for (int n = 0; n < 8; n++) {
        for (int k = 0, c = 1; k <= n; c = c * (n - k) / (k + 1), k++)
            printf("%d ", c);
        printf("\n");
    }
}
