#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Write a move into `move`, such as "move;3", "retreat;1", "attack;22" or "shuffle".
void choose_move(const int my_tiles[5], int distance, char move[100]) {
    printf("First tile %d distance %d\n", my_tiles[0], distance); // Prints go to your bot's log.
    // This is written on the board, under cell 7.
    printf("@text 7 1 I was %d away\n", distance);
    for (int i = 0; i < 5; i++) {
        if (my_tiles[i] == distance) {
            snprintf(move, 100, "attack;%d", distance); // Two or three tiles would hit harder...
            return;
        }
    }
    for (int i = 0; i < 5; i++) {
        if (my_tiles[i] < distance) {
            snprintf(move, 100, "move;%d", my_tiles[i]);
            return;
        }
    }
    snprintf(move, 100, "retreat;%d", my_tiles[0]);
}

// The rest talks to the arena, one line for each turn. You need not change it.
int main(void) {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    int player;
    char digits[6], island[16];
    while (scanf("%d;%5s;%15s", &player, digits, island) == 3) {
        int tiles[5];
        for (int i = 0; i < 5; i++) tiles[i] = digits[i] - '0';
        char move[100] = "";
        choose_move(tiles, (int)(strchr(island, '2') - strchr(island, '1')), move);
        fprintf(moves, "%s\n", move);
        fflush(moves);
    }
}
