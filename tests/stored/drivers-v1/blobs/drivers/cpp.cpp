// Expects: int {{function}}(vector<vector<int>>& grid)
int main() {
    std::vector<std::vector<int>> grid;
    for (std::string line; std::getline(std::cin, line);) {
        grid.emplace_back();
        for (char cell : line) {
            if (cell >= '0' && cell <= '9') grid.back().push_back(cell - '0');
        }
    }
    long long blobs = {{function}}(grid);
    std::cout << blobs << '\n';
}
