#include <stdio.h>
#include <string.h>

int main(void) {
    const char *s = "racecar", *end = s + strlen(s) - 1;
    while (s < end && *s == *end) s++, end--;
    puts(s >= end ? "yes" : "no");
}
