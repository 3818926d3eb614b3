// Expects: static void {{function}}(int n, char source, char auxiliary, char destination)
public class Driver {
    public static void main(String[] args) throws Throwable {
        int disks = Student.numbers()[0][0];
        Object first = Student.either("{{first}}", 1);
        Object spare = Student.either("{{spare}}", 2);
        Object last = Student.either("{{last}}", 3);
        if ("{{last_peg_last}}".equals("1")) {
            Student.call(void.class, disks, first, spare, last);
        } else {
            Student.call(void.class, disks, first, last, spare);
        }
    }
}
