// Expects: int {{function}}(int m, int n)
int main() {
    int m = 0, n = 0;
    std::cin >> m >> n;
    long long value = {{function}}(m, n);
    std::cout << value << '\n';
}
