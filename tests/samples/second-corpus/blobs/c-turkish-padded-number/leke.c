#include "leke.h"
void sil(int i, int j) {
    cagri++;
    if (!t[i][j]) return;
    t[i][j] = 0;
    sil(i + 1, j); sil(i - 1, j); sil(i, j + 1); sil(i, j - 1);
}
