// Expects: static int {{function}}(int m, int n)
public class Driver {
    public static void main(String[] args) throws Throwable {
        int[] numbers = Student.numbers()[0];
        long value = Student.call(long.class, numbers[0], numbers[1]);
        System.out.println(value);
    }
}
