#include <stdio.h>

int main(void) {
    unsigned char seen[256] = {0};
    for (const char *s = "mississippi"; *s; s++)
        if (!seen[(unsigned char)*s]++) fputc(*s, stdout);
    fputc('\n', stdout);
}
