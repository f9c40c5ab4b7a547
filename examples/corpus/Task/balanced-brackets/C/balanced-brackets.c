#include <stdio.h>

int main(void) {
    int depth = 0;
    for (const char *p = "(()())"; *p && depth >= 0; ++p)
        depth += (*p == '(') - (*p == ')');
    puts(depth ? "unbalanced" : "balanced");
}
