#include <stdio.h>

void move(int n, char from, char to, char via) {
    if (n == 0) return;
    move(n - 1, from, via, to);
    printf("%c -> %c\n", from, to);
    move(n - 1, via, to, from);
}

int main(void) { move(3, 'A', 'C', 'B'); }
