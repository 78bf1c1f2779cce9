#include <cstdio>
#include <iostream>
#include <string>
#include <unistd.h>

// The game's rules say what a board and a move look like.
std::string choose_move(const std::string &board) {
    std::cout << "The board is " << board << "\n"; // Anything you print goes to your bot's log.
    std::cout << "@plot length " << board.size() << "\n"; // This makes a chart beside the board.
    return "1";
}

// The rest talks to the arena, one line for each board. You need not change it.
int main() {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    for (std::string board; std::getline(std::cin, board);) {
        std::fprintf(moves, "%s\n", choose_move(board).c_str());
        std::fflush(moves);
    }
}
