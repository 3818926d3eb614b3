#include <stdio.h>
typedef struct { int rows, cols; char cell[50][50]; } Maze;
Maze demo = {3, 3, {"S.#", "..#", "#.F"}};
int walk(Maze *m, int r, int c) {
  if (r<0||c<0||r>=m->rows||c>=m->cols) return 0;
  if (m->cell[r][c]=='F') return 1;
  if (m->cell[r][c]!='.' && m->cell[r][c]!='S') return 0;
  m->cell[r][c]='*';
  if (walk(m,r+1,c)||walk(m,r-1,c)||walk(m,r,c+1)||walk(m,r,c-1)) return 1;
  m->cell[r][c]='x'; return 0;
}
int main(){ if (walk(&demo,0,0)) for(int r=0;r<demo.rows;r++) puts(demo.cell[r]); else puts("No path"); }
