#include <stdio.h>
int b[9][9];

int go(int x, int y) {
    if (y == 9) return 1;
    if (x == 9) return go(0, y + 1);
    if (b[y][x]) return go(x + 1, y);
    for (int n = 1; n < 10; n++) {
        int bad = 0;
        for (int k = 0; k < 9; k++)
            bad |= b[y][k] == n || b[k][x] == n || b[y/3*3 + k/3][x/3*3 + k%3] == n;
        if (bad) continue;
        b[y][x] = n;
        if (go(x + 1, y)) return 1;
        b[y][x] = 0;
    }
    return 0;
}

int main() {
    int x, y;
    for (y = 0; y < 9; y++) for (x = 0; x < 9; x++) scanf("%d", &b[y][x]);
    if (!go(0, 0)) { printf("NO\n"); return 0; }
    printf("YES\n");
    for (y = 0; y < 9; y++) { for (x = 0; x < 9; x++) printf("%2d", b[x][y]); printf("\n"); }
}
