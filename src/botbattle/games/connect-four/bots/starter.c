#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Returns a column. rows[0] is the top row; 0 is free, and 1 and 2 are the players.
int choose_move(int rows[10][12], int height, int width, int me) {
    // Anything you print goes to your bot's log.
    printf("I am player %d, on %d rows of %d\n", me, height, width);
    // The first column with room. Is the middle better?
    int column = 0;
    while (rows[0][column] != 0) column++;
    return column;
}

// The rest talks to the arena. You need not change it.
int main(void) {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    char grid[200];
    int player, rows[10][12];
    while (scanf("%d;%199s", &player, grid) == 2) {
        int height = 0, width = (int)strcspn(grid, "/");
        for (char *row = strtok(grid, "/"); row; row = strtok(NULL, "/"), height++)
            for (int i = 0; i < width; i++) rows[height][i] = row[i] - '0';
        fprintf(moves, "%d\n", choose_move(rows, height, width, player));
        fflush(moves);
    }
}
