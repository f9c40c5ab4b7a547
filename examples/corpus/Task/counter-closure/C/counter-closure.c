#include <stdio.h>

/* C has no closures: a static variable keeps the state. */
static int next(void) {
    static int count;
    return ++count;
}

int main(void) { next(); printf("%d\n", next()); }
