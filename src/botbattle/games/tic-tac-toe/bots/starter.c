#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Returns a cell from 0 to 8. In `cells`, 0 is free, and 1 and 2 are the players.
int choose_move(const int cells[9], int me) {
    // Anything you print goes to your bot's log.
    printf("I am player %d\n", me);
    // The first free cell. Could you win, or block, instead?
    int cell = 0;
    while (cells[cell] != 0) cell++;
    return cell;
}

// The rest talks to the arena. You need not change it.
int main(void) {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    char marks[10];
    int player, cells[9];
    while (scanf("%d;%9s", &player, marks) == 2) {
        for (int i = 0; i < 9; i++) cells[i] = marks[i] - '0';
        fprintf(moves, "%d\n", choose_move(cells, player));
        fflush(moves);
    }
}
