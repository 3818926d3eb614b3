#include <stdio.h>

int coups;

void deplacer(int n, int dep, int arr, int inter)
{
    if (n) {
        deplacer(n - 1, dep, inter, arr);
        printf("[coup %03d] Déplacer le disque n°%d de la tour %d vers la tour %d\n", ++coups, n, dep, arr);
        deplacer(n - 1, inter, arr, dep);
    }
}

int main()
{
    int n;
    printf("Nombre de disques : ");
    scanf("%d", &n);
    deplacer(n, 1, 3, 2);
    printf("Il a fallu %d coups pour aller de la tour 1 à la tour 3.\n", coups);
    getchar();
    return 0;
}
