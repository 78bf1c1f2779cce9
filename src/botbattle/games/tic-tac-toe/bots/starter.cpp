#include <cstdio>
#include <iostream>
#include <string>
#include <unistd.h>
#include <vector>

// Return a free cell, from 0 to 8. Each of `cells` is 0 if free, or else 1 or 2.
int choose_move(const std::vector<int> &cells, int me) {
    // Anything you print goes to your bot's log.
    std::cout << "I am player " << me << " and the centre is " << cells[4] << "\n";
    // This lights up column 1, row 1 of the board.
    std::cout << "@cell 1 1\n";
    if (cells[4] == 0) return 4;
    int cell = 0;
    while (cells[cell] != 0) cell++;
    return cell; // The first free cell. Could another one win, or block?
}

// The rest talks to the arena, one line for each turn. You need not change it.
int main() {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    for (std::string board; std::getline(std::cin, board);) {
        std::vector<int> cells;
        for (char digit : board.substr(2, 9)) cells.push_back(digit - '0');
        std::fprintf(moves, "%d\n", choose_move(cells, board[0] - '0'));
        std::fflush(moves);
    }
}
