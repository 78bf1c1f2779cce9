#include <cstdio>
#include <iostream>
#include <string>
#include <unistd.h>
#include <vector>

// Return a column with room. board[row][column] is 0 if empty, or else 1 or 2.
int choose_move(const std::vector<std::vector<int>> &board, int me) {
    const std::vector<int> &top_row = board[0];
    int middle = static_cast<int>(top_row.size()) / 2;
    // Anything you print goes to your bot's log.
    std::cout << "I am player " << me << " and the middle column is " << middle << "\n";
    // This lights up that column's top cell.
    std::cout << "@cell " << middle << " 0\n";
    if (top_row[middle] == 0) return middle;
    int column = 0;
    while (top_row[column] != 0) column++;
    return column; // The first column with room. Could another one win, or block?
}

// The rest talks to the arena, one line for each turn. You need not change it.
int main() {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    for (std::string line; std::getline(std::cin, line);) {
        std::vector<std::vector<int>> board(1);
        for (char cell : line.substr(2)) {
            if (cell == '/') board.emplace_back();
            else board.back().push_back(cell - '0');
        }
        std::fprintf(moves, "%d\n", choose_move(board, line[0] - '0'));
        std::fflush(moves);
    }
}
