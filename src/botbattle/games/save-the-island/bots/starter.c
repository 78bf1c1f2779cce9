#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Writes into `move` a move such as move;3 or retreat;1 or attack;22 or shuffle.
void choose_move(const int my_tiles[5], int distance, char *move) {
    // Anything you print goes to your bot's log.
    printf("Distance %d\n", distance);
    int smallest = 4, matching = 0;
    for (int i = 0; i < 5; i++) {
        if (my_tiles[i] < smallest) smallest = my_tiles[i];
        if (my_tiles[i] == distance) matching++;
    }
    // One tile is easy to block. Try more!
    if (matching > 0) sprintf(move, "attack;%d", distance);
    else if (smallest < distance) sprintf(move, "move;%d", smallest);
    else sprintf(move, "retreat;%d", smallest);
}

// The rest talks to the arena. You need not change it.
int main(void) {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    char hand[6], island[16], move[100];
    while (scanf(" %*d;%5[0-9];%15s", hand, island) == 2) {
        int tiles[5];
        for (int i = 0; i < 5; i++) tiles[i] = hand[i] - '0';
        choose_move(tiles, (int)(strchr(island, '2') - strchr(island, '1')), move);
        fprintf(moves, "%s\n", move);
        fflush(moves);
    }
}
