#include <stdio.h>
#include "leke.h"
int t[N][N], cagri;

int main() {
    int ch, i = 1, j = 1, adet = 0;
    while ((ch = getchar()) != EOF) {
        if (ch == '\n') { i++; j = 1; }
        else if (ch != ' ') t[i][j++] = ch - '0';
    }
    for (i = 1; i < N - 1; i++) for (j = 1; j < N - 1; j++) if (t[i][j]) { sil(i, j); adet++; }
    printf("Leke sayisi....: %03d\n", adet);
    printf("Cagri sayisi...: %03d\n", cagri);
    return 0;
}
