#include <ctype.h>
#include <stdio.h>

int main(void) {
    int c;
    while ((c = getchar()) != EOF)
        putchar(isalpha(c) ? c + (tolower(c) < 'n' ? 13 : -13) : c);
    return 0;
}
