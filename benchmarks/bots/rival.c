/* Plays Save the Island: attacks with one tile, or else takes its longest step, or else retreats. */
#include <stdio.h>
#include <string.h>

int main(void) {
    char board[64];
    while (fgets(board, sizeof board, stdin)) {
        const char *tiles = board + 2, *island = board + 8;
        int distance = (int)(strchr(island, '2') - strchr(island, '1'));
        char attack = 0, step = 0;
        for (int i = 0; i < 5; i++) {
            if (tiles[i] - '0' == distance) attack = tiles[i];
            if (tiles[i] - '0' < distance && tiles[i] > step) step = tiles[i];
        }
        if (attack) printf("attack;%c\n", attack);
        else if (step) printf("move;%c\n", step);
        else printf("retreat;%c\n", tiles[0]);
        fflush(stdout);
    }
}
