#include <stdio.h>
int a[100000], n;

void fill(int r, int c) {
    if (r < 0 || c < 0 || r >= n || c >= n || a[r * n + c] != 1) return;
    a[r * n + c] = 0;
    fill(r - 1, c); fill(r + 1, c); fill(r, c - 1); fill(r, c + 1);
}

int main(void) {
    int k = 0, blobs = 0;
    while (scanf("%d", &a[k]) == 1) k++;
    while ((n + 1) * (n + 1) <= k) n++;
    for (int i = 0; i < n * n; i++)
        if (a[i] == 1) { fill(i / n, i % n); blobs++; }
    printf("%d x %d grid -> %d blobs\n", n, n, blobs);
}
