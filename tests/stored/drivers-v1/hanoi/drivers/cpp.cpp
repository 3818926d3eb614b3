// Expects: void {{function}}(int n, char source, char auxiliary, char destination)
int main() {
    int disks = 0;
    std::cin >> disks;
    gradewright::Label first{"{{first}}", 1}, spare{"{{spare}}", 2}, last{"{{last}}", 3};
    if ({{last_peg_last}}) {
        {{function}}(disks, first, spare, last);
    } else {
        {{function}}(disks, first, last, spare);
    }
}
