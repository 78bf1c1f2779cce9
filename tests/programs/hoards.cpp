#include <iostream>
#include <vector>
int main() {
    std::vector<char> hoard(300 << 20, 1);
    for (std::string board; std::getline(std::cin, board);)
        std::cout << "ok " << +hoard[board[0]] << "\n";
}
