#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <unistd.h>
#include <vector>

using Board = std::vector<std::vector<int>>;
long time_left_ms();

// Return one of the moves, such as "d3". board[row][column] is 0 if empty, or else 1 or 2.
// board[0][0] is a1, and board[2][3] is d3.
std::string choose_move(const Board &board, int me, const std::vector<std::string> &moves) {
    // Anything you print goes to your bot's log.
    std::cout << "I am player " << me << ", with " << time_left_ms() << " ms, and a1 holds "
              << board[0][0] << "\n";
    // This lights up a1: column 0, row 0.
    std::cout << "@cell 0 0 gold\n";
    for (const std::string &move : moves) {
        // A corner never flips.
        if (move == "a1" || move == "h1" || move == "a8" || move == "h8") return move;
    }
    return moves[0]; // Is another move better than the first?
}

// The time that this turn began with, bank included.
long time_left_ms() {
    long ms = 1000;
    if (const char *path = std::getenv("BOTBATTLE_CLOCK")) std::ifstream(path) >> ms;
    return ms;
}

// The rest talks to the arena, one line for each turn. You need not change it.
int main() {
    FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    for (std::string line; std::getline(std::cin, line);) {
        Board board(1);
        for (char disc : line.substr(2, line.rfind(';') - 2)) {
            if (disc == '/') board.emplace_back();
            else board.back().push_back(disc - '0');
        }
        std::vector<std::string> moves;
        for (std::size_t at = line.rfind(';') + 1; at < line.size(); at += 3) {
            moves.push_back(line.substr(at, 2));
        }
        std::fprintf(answers, "%s\n", choose_move(board, line[0] - '0', moves).c_str());
        std::fflush(answers);
    }
}
