#include <stdbool.h>
#include <stdio.h>

static bool is_leap(int y) {
    return y % 4 == 0 && (y % 100 != 0 || y % 400 == 0);
}

int main(void) { puts(is_leap(1900) ? "leap" : "common"); }
