#include <stdio.h>

int main(void) {
    char word[256];
    size_t count = 0;
    while (scanf("%255s", word) == 1) count++;
    printf("%zu words\n", count);
    return 0;
}
