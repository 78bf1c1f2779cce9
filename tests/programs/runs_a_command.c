#include <stdio.h>
#include <stdlib.h>
int main(void) {
    char board[200];
    while (fgets(board, sizeof board, stdin)) puts(system("exit 0") == 0 ? "ok" : "failed");
}
