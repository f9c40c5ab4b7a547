#include <stdio.h>

int main(void) {
    int sum = 0;
    for (long n = 987654L; n > 0; n /= 10) sum += n % 10;
    printf("%d\n", sum);
}
