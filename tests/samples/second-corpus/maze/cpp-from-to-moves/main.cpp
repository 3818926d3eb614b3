#include "Maze.h"
int main() {
    Maze m;
    m.load(cin);
    m.report();
}
