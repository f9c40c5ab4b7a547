#include <stdio.h>

int main(void) {
    const char *a = "GATTACA", *b = "GACTATA";
    int d = 0;
    while (*a && *b) d += *a++ != *b++;
    printf("distance %d\n", d);
}
