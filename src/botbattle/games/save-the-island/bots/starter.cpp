#include <cstdio>
#include <iostream>
#include <string>
#include <unistd.h>
#include <vector>

// Return a move such as "move;3", "retreat;1", "attack;22" or "shuffle".
std::string choose_move(const std::vector<int> &my_tiles, int distance) {
    // Anything you print goes to your bot's log.
    std::cout << "First tile " << my_tiles[0] << " distance " << distance << "\n";
    // This is written on the board, under cell 7.
    std::cout << "@text 7 1 I was " << distance << " away\n";
    for (int tile : my_tiles) {
        // Two or three tiles would hit harder...
        if (tile == distance) return "attack;" + std::to_string(tile);
    }
    for (int tile : my_tiles) {
        if (tile < distance) return "move;" + std::to_string(tile);
    }
    return "retreat;" + std::to_string(my_tiles[0]);
}

// The rest talks to the arena, one line for each turn. You need not change it.
int main() {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    for (std::string board; std::getline(std::cin, board);) {
        std::vector<int> tiles;
        for (char digit : board.substr(2, 5)) tiles.push_back(digit - '0');
        std::string island = board.substr(8);
        int distance = static_cast<int>(island.find('2') - island.find('1'));
        std::fprintf(moves, "%s\n", choose_move(tiles, distance).c_str());
        std::fflush(moves);
    }
}
