// {{title}}
public class Ackermann {
    static int {{function}}(int m, int n) {
        // TODO: return ack(m, n), using recursion.
        return 0;
    }
}
