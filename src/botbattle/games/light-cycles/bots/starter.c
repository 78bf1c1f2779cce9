#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char WAYS[] = "NESW";
const int DOWN[] = {-1, 0, 1, 0};
const int RIGHT[] = {0, 1, 0, -1};

// Return 'N', 'E', 'S' or 'W'. You are at board[row][column], and '.' is an empty cell.
char choose_move(char *board[], int rows, int columns, int row, int column) {
    printf("I am at row %d, column %d\n", row, column); // Prints go to your bot's log.
    // This lights up my cell on the board.
    printf("@cell %d %d\n", column, row);
    for (int way = 0; way < 4; way++) {
        // The next cell that way. The edges wrap.
        int next_row = (row + DOWN[way] + rows) % rows;
        int next_column = (column + RIGHT[way] + columns) % columns;
        if (board[next_row][next_column] == '.') return WAYS[way]; // Could it be a dead end?
    }
    return 'N'; // Every way is blocked.
}

// The rest talks to the arena, one line for each turn. You need not change it.
int main(void) {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    int row, column;
    char text[1024];
    while (scanf("%*d;%d;%d;%1023s", &row, &column, text) == 3) {
        char *board[24];
        int rows = 0, columns = (int)strcspn(text, "/");
        for (char *part = strtok(text, "/"); part; part = strtok(NULL, "/")) board[rows++] = part;
        fprintf(moves, "%c\n", choose_move(board, rows, columns, row, column));
        fflush(moves);
    }
}
