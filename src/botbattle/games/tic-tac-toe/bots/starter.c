#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <unistd.h>

// Return a free cell, from 0 to 8. Each of `cells` is 0 if free, or else 1 or 2.
int choose_move(const int cells[9], int me) {
    printf("I am player %d and the centre is %d\n", me, cells[4]); // Prints go to your bot's log.
    // This lights up column 1, row 1 of the board.
    printf("@cell 1 1\n");
    if (cells[4] == 0) return 4;
    int cell = 0;
    while (cells[cell] != 0) cell++;
    return cell; // The first free cell. Could another one win, or block?
}

// The rest talks to the arena, one line for each turn. You need not change it.
int main(void) {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    int player;
    char board[10];
    while (scanf("%d;%9s", &player, board) == 2) {
        int cells[9];
        for (int i = 0; i < 9; i++) cells[i] = board[i] - '0';
        fprintf(moves, "%d\n", choose_move(cells, player));
        fflush(moves);
    }
}
