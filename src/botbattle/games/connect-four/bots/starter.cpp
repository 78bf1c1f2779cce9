#include <cstdio>
#include <iostream>
#include <string>
#include <unistd.h>
#include <vector>

// Returns a column. rows[0] is the top row; 0 is free, and 1 and 2 are the players.
int choose_move(std::vector<std::vector<int>> rows, int me) {
    // Anything you print goes to your bot's log.
    std::cout << "I am player " << me << "\n";
    // The first column with room. Is the middle better?
    int column = 0;
    while (rows[0][column] != 0) column++;
    return column;
}

// The rest talks to the arena. You need not change it.
int main() {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    for (std::string line; std::getline(std::cin, line);) {
        std::vector<std::vector<int>> rows(1);
        for (char disc : line.substr(2)) {
            if (disc == '/') rows.emplace_back();
            else rows.back().push_back(disc - '0');
        }
        fprintf(moves, "%d\n", choose_move(rows, line[0] - '0'));
        fflush(moves);
    }
}
