// Expects: static int {{function}}(int[][] grid)
public class Driver {
    public static void main(String[] args) throws Throwable {
        Object grid = Student.numbers();
        long count = Student.call(long.class, grid);
        System.out.println(count);
    }
}
