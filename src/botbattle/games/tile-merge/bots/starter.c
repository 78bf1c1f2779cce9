#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Return one of the moves, such as "left". board[row][column] is a tile, or 0 if empty.
const char *choose_move(int board[4][4], char *moves[], int move_count) {
    printf("The bottom left tile is %d\n", board[3][0]); // Prints go to your bot's log.
    // This draws an arrow down column 0.
    printf("@line 0 0 0 3\n");
    for (int i = 0; i < move_count; i++) {
        if (strcmp(moves[i], "down") == 0) return "down";
    }
    return moves[move_count - 1]; // Would another move merge more tiles?
}

// The rest talks to the arena, one line for each turn. You need not change it.
int main(void) {
    FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    char line[256];
    while (scanf("%255s", line) == 1) {
        int board[4][4];
        for (int cell = 0; cell < 16; cell++) {
            board[cell / 4][cell % 4] = atoi(strtok(cell == 0 ? line : NULL, ",/;"));
        }
        char *moves[4] = {0};
        int count = 0;
        for (char *move = strtok(NULL, ","); move; move = strtok(NULL, ",")) moves[count++] = move;
        fprintf(answers, "%s\n", choose_move(board, moves, count));
        fflush(answers);
    }
}
