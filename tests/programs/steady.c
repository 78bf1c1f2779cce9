#include <stdio.h>
int main(void) {
    char board[200];
    while (fgets(board, sizeof board, stdin)) printf("ok\n");
}
