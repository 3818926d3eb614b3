#include <stdio.h>
int t[9][9]; long tentativas;

int pode(int l, int c, int v) {
    for (int i = 0; i < 9; i++)
        if (t[l][i] == v || t[i][c] == v || t[l/3*3 + i/3][c/3*3 + i%3] == v) return 0;
    return 1;
}

int resolve(int p) {
    while (p < 81 && t[p/9][p%9]) p++;
    if (p == 81) return 1;
    for (int v = 1; v <= 9; v++)
        if (pode(p/9, p%9, v)) {
            tentativas++;
            t[p/9][p%9] = v;
            if (resolve(p + 1)) return 1;
            t[p/9][p%9] = 0;
        }
    return 0;
}

int main(void) {
    puts("Digite o tabuleiro 9x9 (0 = vazio):");
    for (int p = 0; p < 81; p++) scanf("%d", &t[p/9][p%9]);
    for (int p = 0; p < 81; p++) if (!t[p/9][p%9]) printf("(%d,%d) ", p/9 + 1, p%9 + 1);
    puts("");
    if (resolve(0))
        for (int p = 0; p < 81; p++)
            printf("%d%s%s", t[p/9][p%9], p%9 == 8 ? "\n" : p%3 == 2 ? "  " : "", p%27 == 26 ? "\n" : "");
    else
        puts("Não há solução possível");
    printf("%ld tentativas\n", tentativas);
    return 0;
}
