#include <cstdio>
#include <iostream>
#include <sstream>
#include <string>
#include <unistd.h>
#include <vector>

const char WAYS[] = "NESW";
const int DOWN[] = {-1, 0, 1, 0};
const int RIGHT[] = {0, 1, 0, -1};

// Return 'N', 'E', 'S' or 'W'. You are at board[row][column], and '.' is an empty cell.
char choose_move(const std::vector<std::string> &board, int row, int column) {
    // Anything you print goes to your bot's log.
    std::cout << "I am at row " << row << ", column " << column << "\n";
    // This lights up my cell on the board.
    std::cout << "@cell " << column << " " << row << "\n";
    int rows = static_cast<int>(board.size());
    int columns = static_cast<int>(board[0].size());
    for (int way = 0; way < 4; way++) {
        // The next cell that way. The edges wrap.
        int next_row = (row + DOWN[way] + rows) % rows;
        int next_column = (column + RIGHT[way] + columns) % columns;
        if (board[next_row][next_column] == '.') return WAYS[way]; // Could it be a dead end?
    }
    return 'N'; // Every way is blocked.
}

// The rest talks to the arena, one line for each turn. You need not change it.
int main() {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream parts(line);
        int player, row, column;
        char semicolon;
        parts >> player >> semicolon >> row >> semicolon >> column >> semicolon;
        std::vector<std::string> board;
        for (std::string cells; std::getline(parts, cells, '/');) board.push_back(cells);
        std::fprintf(moves, "%c\n", choose_move(board, row, column));
        std::fflush(moves);
    }
}
