// Expects: bool {{function}}(vector<string>& maze, int row, int col)
int main() {
    std::vector<std::string> before;
    for (std::string line; std::getline(std::cin, line);) before.push_back(line);
    int start = 0;
    while (before[start].find('{{start}}') == std::string::npos) start++;
    std::vector<std::string> maze = before;
    if (!{{function}}(maze, start, int(before[start].find('{{start}}')))) {
        std::cout << "No path\n";
        return 0;
    }
    for (std::size_t row = 0; row < before.size(); row++) {
        for (std::size_t col = 0; col < before[row].size(); col++) {
            char was = before[row][col], now = row < maze.size() && col < maze[row].size() ? maze[row][col] : was;
            bool is_marked = now != was && (now == '{{path}}' || now == '*');
            std::cout << (is_marked && was != '{{start}}' && was != '{{finish}}' ? '{{path}}' : was);
        }
        std::cout << '\n';
    }
}
