#include <stdio.h>
#include <string.h>

int main(void) {
    int n = 0;
    for (const char *p = "programming"; *p != '\0'; p++)
        if (strchr("aeiou", *p)) n++;
    printf("%d\n", n);
}
