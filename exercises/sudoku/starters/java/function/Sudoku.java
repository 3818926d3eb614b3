// {{title}}
public class Sudoku {
    static boolean {{function}}(int[][] grid) {
        // TODO: replace each 0 in the grid with a digit, and return whether that can be done.
        // Use recursion.
        return false;
    }
}
