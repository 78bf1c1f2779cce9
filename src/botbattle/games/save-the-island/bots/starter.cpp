#include <cstdio>
#include <iostream>
#include <string>
#include <unistd.h>
#include <algorithm>
#include <vector>

// Returns a move such as move;3 or retreat;1 or attack;22 or shuffle.
std::string choose_move(std::vector<int> my_tiles, int distance) {
    // Anything you print goes to your bot's log.
    std::cout << "Distance " << distance << "\n";
    int matching = std::count(my_tiles.begin(), my_tiles.end(), distance);
    // One tile is easy to block. Try more!
    if (matching > 0) return "attack;" + std::to_string(distance);
    int smallest = *std::min_element(my_tiles.begin(), my_tiles.end());
    if (smallest < distance) return "move;" + std::to_string(smallest);
    return "retreat;" + std::to_string(smallest);
}

// The rest talks to the arena. You need not change it.
int main() {
    FILE *moves = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    for (std::string line; std::getline(std::cin, line);) {
        std::vector<int> tiles;
        for (char tile : line.substr(2, 5)) tiles.push_back(tile - '0');
        std::string island = line.substr(8);
        int distance = island.find('2') - island.find('1');
        fprintf(moves, "%s\n", choose_move(tiles, distance).c_str());
        fflush(moves);
    }
}
