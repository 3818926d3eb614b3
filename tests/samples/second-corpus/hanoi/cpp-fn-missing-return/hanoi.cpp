#include <iostream>
#include <string>

void hanoi(int n, std::string from, std::string to, std::string spare) {
    if (n == 1) {
        std::cout << "1: " << from << " -> " << to << "\n";
    }
    hanoi(n - 1, from, spare, to);
    std::cout << n << ": " << from << " -> " << to << "\n";
    hanoi(n - 1, spare, to, from);
}
