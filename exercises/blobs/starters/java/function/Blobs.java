// {{title}}
public class Blobs {
    static int {{function}}(int[][] grid) {
        // TODO: return how many blobs of 1s the grid has.
        // {{joining_rule}}
        // Use recursion.
        return 0;
    }
}
