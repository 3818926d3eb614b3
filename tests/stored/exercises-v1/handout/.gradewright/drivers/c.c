// Expects: int {{function}}(int m, int n)
int main(void) {
    int m = 0, n = 0;
    scanf("%d %d", &m, &n);
    long long value = {{function}}(m, n);
    printf("%lld\n", value);
    return 0;
}
