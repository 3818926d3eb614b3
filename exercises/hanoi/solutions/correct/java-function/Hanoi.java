public class Hanoi {
    static void towerOfHanoi(int n, char source, char auxiliary, char destination) {
        if (n == 0) {
            return;
        }
        towerOfHanoi(n - 1, source, destination, auxiliary);
        System.out.println("Move disk " + n + " from peg " + source + " to peg " + destination);
        towerOfHanoi(n - 1, auxiliary, source, destination);
    }
}
