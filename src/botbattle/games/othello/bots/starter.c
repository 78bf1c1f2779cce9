#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

long time_left_ms(void);

// Return one of the moves, such as "d3". board[row][column] is 0 if empty, or else 1 or 2.
// board[0][0] is a1, and board[2][3] is d3.
const char *choose_move(int board[8][8], int me, char *moves[], int move_count) {
    // Anything you print goes to your bot's log.
    printf("I am player %d, with %ld ms, and a1 holds %d\n", me, time_left_ms(), board[0][0]);
    // This lights up a1: column 0, row 0.
    printf("@cell 0 0 gold\n");
    for (int i = 0; i < move_count; i++) {
        if (strstr("a1 h1 a8 h8", moves[i])) return moves[i]; // A corner never flips.
    }
    return moves[0]; // Is another move better than the first?
}

// The time that this turn began with, bank included.
long time_left_ms(void) {
    const char *path = getenv("BOTBATTLE_CLOCK");
    FILE *file = path ? fopen(path, "r") : NULL;
    long ms;
    if (!file || fscanf(file, "%ld", &ms) != 1) ms = 1000;
    if (file) fclose(file);
    return ms;
}

// The rest talks to the arena, one line for each turn. You need not change it.
int main(void) {
    FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    int player;
    char rows[72], legal[256];
    while (scanf("%d;%71[^;];%255s", &player, rows, legal) == 3) {
        int board[8][8];
        for (int row = 0; row < 8; row++) {
            for (int column = 0; column < 8; column++) {
                board[row][column] = rows[row * 9 + column] - '0';
            }
        }
        char *moves[64] = {0};
        int count = 0;
        for (char *move = strtok(legal, ","); move; move = strtok(NULL, ",")) moves[count++] = move;
        fprintf(answers, "%s\n", choose_move(board, player, moves, count));
        fflush(answers);
    }
}
