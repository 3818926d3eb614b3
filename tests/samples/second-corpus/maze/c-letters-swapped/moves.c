#include <stdio.h>
#include <string.h>
char g[128][128], out[20000];
int h, w;

int f(int y, int x, int k) {
    if (y < 0 || x < 0 || y >= h || x >= w || g[y][x] == '#') return 0;
    if (g[y][x] == 'F') { out[k] = 0; return 1; }
    g[y][x] = '#';
    out[k] = 'R'; if (f(y, x + 1, k + 1)) return 1;
    out[k] = 'U'; if (f(y + 1, x, k + 1)) return 1;
    out[k] = 'L'; if (f(y, x - 1, k + 1)) return 1;
    out[k] = 'D'; if (f(y - 1, x, k + 1)) return 1;
    return 0;
}

int main(void) {
    while (scanf("%127s", g[h]) == 1) h++;
    w = strlen(g[0]);
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++)
            if (g[y][x] == 'S') puts(f(y, x, 0) ? out : "-1");
}
