#include <stdio.h>

int main(void) {
    int a[] = {5, 2, 8, 1};
    for (int i = 1; i < 4; i++)
        for (int j = i; j > 0 && a[j - 1] > a[j]; j--) {
            int tmp = a[j];
            a[j] = a[j - 1];
            a[j - 1] = tmp;
        }
    for (int i = 0; i < 4; i++) printf("%d\n", a[i]);
}
