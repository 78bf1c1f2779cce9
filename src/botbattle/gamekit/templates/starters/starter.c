#include <stdio.h>
#include <string.h>
#include <unistd.h>

// The game's rules say what a board and a move look like.
const char *choose_move(const char *board) {
    printf("The board is %s\n", board); // Anything you print goes to your bot's log.
    printf("@plot length %zu\n", strlen(board)); // This makes a chart beside the board.
    return "1";
}

// The rest talks to the arena, one line for each board. You need not change it.
int main(void) {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    char *board = NULL;
    size_t room = 0;
    while (getline(&board, &room, stdin) > 0) {
        board[strcspn(board, "\n")] = '\0';
        fprintf(moves, "%s\n", choose_move(board));
        fflush(moves);
    }
}
