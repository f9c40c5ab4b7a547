#include <stdio.h>

typedef struct { int items[16]; size_t top; } stack_t16;

static void push(stack_t16 *s, int v) { s->items[s->top++] = v; }
static int pop(stack_t16 *s) { return s->items[--s->top]; }

int main(void) {
    stack_t16 s = {0};
    push(&s, 7);
    printf("%d\n", pop(&s));
}
