#define N 300
extern int t[N][N], cagri;
void sil(int i, int j);
