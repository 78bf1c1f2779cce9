#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Return a column with room. board[row][column] is 0 if empty, or else 1 or 2. Row 0 is the top.
int choose_move(int board[10][12], int rows, int columns, int me) {
    printf("I am player %d on %d rows of %d\n", me, rows, columns); // Prints go to your bot's log.
    int middle = columns / 2;
    // This lights up that column's top cell.
    printf("@cell %d 0\n", middle);
    if (board[0][middle] == 0) return middle;
    int column = 0;
    while (board[0][column] != 0) column++;
    return column; // The first column with room. Could another one win, or block?
}

// The rest talks to the arena, one line for each turn. You need not change it.
int main(void) {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    int player;
    char text[256];
    while (scanf("%d;%255s", &player, text) == 2) {
        int board[10][12] = {{0}};
        int columns = (int)strcspn(text, "/");
        int rows = ((int)strlen(text) + 1) / (columns + 1);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                board[row][column] = text[row * (columns + 1) + column] - '0';
            }
        }
        fprintf(moves, "%d\n", choose_move(board, rows, columns, player));
        fflush(moves);
    }
}
