public class Cell {
    int row, col;
    Cell(int row, int col) { this.row = row; this.col = col; }
    public String toString() { return "row " + (row + 1) + ", column " + (col + 1); }
}
