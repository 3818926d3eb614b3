// Expects: bool {{function}}(vector<vector<int>>& grid)
int main() {
    std::vector<std::vector<int>> grid;
    for (std::string line; std::getline(std::cin, line);) {
        grid.emplace_back();
        for (char cell : line) {
            if (cell >= '0' && cell <= '9') grid.back().push_back(cell - '0');
        }
    }
    if (!{{function}}(grid)) {
        std::cout << "No solution\n";
        return 0;
    }
    for (const std::vector<int>& row : grid) {
        for (std::size_t col = 0; col < row.size(); col++) std::cout << (col ? " " : "") << row[col];
        std::cout << '\n';
    }
}
