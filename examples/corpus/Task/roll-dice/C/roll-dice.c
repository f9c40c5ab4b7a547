#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    srand((unsigned)time(NULL));
    printf("You rolled %d\n", rand() % 6 + 1);
    return EXIT_SUCCESS;
}
