#include <fstream>
#include <iostream>
#include <string>
#include <vector>

class Picture {
    std::vector<std::vector<int>> cells;

    int wipe(size_t r, size_t c) {
        if (r >= cells.size() || c >= cells[r].size() || !cells[r][c]) return 0;
        cells[r][c] = 0;
        return wipe(r + 1, c), wipe(r - 1, c), wipe(r, c + 1), wipe(r, c - 1), 1;
    }

public:
    Picture(std::string name, int rows, int cols) : cells(rows, std::vector<int>(cols)) {
        std::ifstream in(name);
        for (auto& row : cells) for (int& cell : row) in >> cell;
    }

    int count() {
        int total = 0;
        for (size_t r = 0; r < cells.size(); r++) for (size_t c = 0; c < cells[r].size(); c++) total += wipe(r, c);
        return total;
    }
};

int main(int, char** argv) {
    std::string name(argv[1]);
    Picture picture(name, std::stoi(argv[2]), std::stoi(argv[3]));
    std::cout << picture.count() << "\n";
}
