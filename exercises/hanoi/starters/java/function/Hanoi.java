// {{title}}
public class Hanoi {
    static void {{function}}(int n, char source, char auxiliary, char destination) {
        // TODO: print the moves that take n disks from source to destination, one a line, like this:
        //   {{example_move}}
        // Use recursion.
    }
}
