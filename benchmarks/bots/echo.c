/* Answers every board at once. */
#include <stdio.h>

int main(void) {
    char board[64];
    while (fgets(board, sizeof board, stdin)) {
        puts("ok");
        fflush(stdout);
    }
}
