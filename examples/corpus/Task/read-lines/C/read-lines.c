#include <stdio.h>

int main(void) {
    char buf[BUFSIZ];
    FILE *fp = fopen("input.txt", "r");
    if (fp == NULL) {
        perror("input.txt");
        return 1;
    }
    while (fgets(buf, sizeof buf, fp)) fputs(buf, stdout);
    fclose(fp);
}
