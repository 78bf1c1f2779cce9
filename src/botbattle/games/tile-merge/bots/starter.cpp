#include <cstdio>
#include <iostream>
#include <sstream>
#include <string>
#include <unistd.h>
#include <vector>

using Board = std::vector<std::vector<int>>;

// Return one of the moves, such as "left". board[row][column] is a tile, or 0 if empty.
std::string choose_move(const Board &board, const std::vector<std::string> &moves) {
    // Anything you print goes to your bot's log.
    std::cout << "The bottom left tile is " << board[3][0] << "\n";
    // This draws an arrow down column 0.
    std::cout << "@line 0 0 0 3\n";
    for (const std::string &move : moves) {
        if (move == "down") return move;
    }
    return moves.back(); // Would another move merge more tiles?
}

// The rest talks to the arena, one line for each turn. You need not change it.
int main() {
    FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream text(line);
        Board board(4, std::vector<int>(4));
        char separator;
        for (std::vector<int> &row : board) {
            for (int &tile : row) text >> tile >> separator;
        }
        std::vector<std::string> moves;
        for (std::string move; std::getline(text, move, ',');) moves.push_back(move);
        std::fprintf(answers, "%s\n", choose_move(board, moves).c_str());
        std::fflush(answers);
    }
}
