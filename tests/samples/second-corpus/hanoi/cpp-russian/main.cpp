#include <iostream>
#include <clocale>
#include <ctime>
using namespace std;

void bashnya(int n, char x, char y, char z) {
    if (n > 1) bashnya(n - 1, x, z, y);
    cout << "Переложить диск " << n << " со стержня " << x << " на стержень " << z << endl;
    if (n > 1) bashnya(n - 1, y, x, z);
}

int main() {
    setlocale(LC_ALL, "Russian");
    int n;
    cout << "Введите количество дисков: ";
    cin >> n;
    bashnya(n, 'A', 'B', 'C');
    cout << "Время: " << clock() / 1000.0 << " мс" << endl;
}
