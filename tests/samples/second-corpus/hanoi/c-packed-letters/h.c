#include <stdio.h>
void h(int n,char a,char b,char c){
if(n==0)return;
h(n-1,a,c,b);
printf("%c%c\n",a,c);
h(n-1,b,a,c);}
int main(){int n;scanf("%d",&n);printf("%d\n",(1<<n)-1);h(n,'A','B','C');}
