#include <cstdio>
#include <iostream>
#include <string>
#include <unistd.h>
#include <vector>

// Returns a cell from 0 to 8. In `cells`, 0 is free, and 1 and 2 are the players.
int choose_move(std::vector<int> cells, int me) {
    // Anything you print goes to your bot's log.
    std::cout << "I am player " << me << "\n";
    // The first free cell. Could you win, or block, instead?
    int cell = 0;
    while (cells[cell] != 0) cell++;
    return cell;
}

// The rest talks to the arena. You need not change it.
int main() {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    for (std::string line; std::getline(std::cin, line);) {
        std::vector<int> cells;
        for (char mark : line.substr(2)) cells.push_back(mark - '0');
        fprintf(moves, "%d\n", choose_move(cells, line[0] - '0'));
        fflush(moves);
    }
}
