#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *volatile hoard;
int main(void) {
    char board[200];
    memset(hoard = malloc(300 << 20), 1, 300 << 20);
    while (fgets(board, sizeof board, stdin)) puts("ok");
}
