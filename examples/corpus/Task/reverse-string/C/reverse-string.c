#include <stdio.h>
#include <string.h>

int main(void) {
    const char s[] = "pointer";
    for (size_t i = strlen(s); i-- > 0;) putchar(s[i]);
    putchar('\n');
}
