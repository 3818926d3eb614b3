#include <stdio.h>
#include <string.h>
char m[200][200];
int visto[200][200], via[200][200], n;

int cerca(int i, int j) {
    if (i < 0 || j < 0 || i >= n || j >= (int)strlen(m[i]) || m[i][j] == '#' || visto[i][j]) return 0;
    visto[i][j] = 1;
    return via[i][j] = m[i][j] == 'F' || cerca(i, j+1) || cerca(i+1, j) || cerca(i-1, j) || cerca(i, j-1);
}

int main() {
    int i, j, ok = 0;
    while (scanf("%s", m[n]) == 1) n++;
    fprintf(stderr, "lette %d righe\n", n);
    for (i = 0; i < n; i++) for (j = 0; m[i][j]; j++) if (m[i][j] == 'S') ok = cerca(i, j);
    if (!ok) { puts("Il labirinto non ha soluzione"); return 1; }
    puts("Soluzione:");
    for (i = 0; i < n; i++) {
        for (j = 0; m[i][j]; j++) {
            if (m[i][j] == '#') printf("█");
            else if (m[i][j] != '.') putchar(m[i][j]);
            else putchar(via[i][j] ? '.' : ' ');
        }
        putchar('\n');
    }
    return 0;
}
