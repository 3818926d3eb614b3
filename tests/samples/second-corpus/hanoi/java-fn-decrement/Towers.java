public class Towers {
    public void towerOfHanoi(int n, String source, String auxiliary, String destination) {
        if (n <= 0) {
            return;
        }
        towerOfHanoi(--n, source, destination, auxiliary);
        System.out.printf("Disk %d: %s --> %s%n", n + 1, source, destination);
        towerOfHanoi(--n, auxiliary, source, destination);
    }
}
