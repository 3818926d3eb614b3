// Expects: static boolean {{function}}(int[][] grid)
public class Driver {
    public static void main(String[] args) throws Throwable {
        int[][] grid = Student.numbers();
        if (!Student.call(boolean.class, (Object) grid)) {
            System.out.println("No solution");
            return;
        }
        for (int[] row : grid) {
            StringBuilder line = new StringBuilder();
            for (int digit : row) {
                line.append(digit).append(' ');
            }
            System.out.println(line.toString().trim());
        }
    }
}
