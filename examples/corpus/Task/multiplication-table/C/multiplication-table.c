#include <stdio.h>

int main(void) {
    for (int row = 1; row <= 12; row++)
        for (int col = 1; col <= 12; col++)
            printf("%4d%s", row * col, col == 12 ? "\n" : "");
}
