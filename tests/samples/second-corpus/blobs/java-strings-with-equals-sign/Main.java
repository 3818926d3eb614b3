import java.util.*;

public class Main {
    static ArrayList<String[]> a = new ArrayList<>();

    static void fill(int x, int y) {
        if (x < 0 || y < 0 || x >= a.size() || y >= a.get(x).length || a.get(x)[y] != "1") return;
        a.get(x)[y] = "0";
        fill(x + 1, y); fill(x - 1, y); fill(x, y + 1); fill(x, y - 1);
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        while (sc.hasNextLine()) a.add(sc.nextLine().split("\\s+"));
        int n = 0;
        for (int x = 0; x < a.size(); x++)
            for (int y = 0; y < a.get(x).length; y++)
                if (a.get(x)[y] == "1") { fill(x, y); n++; }
        System.out.println("Blob count = " + n);
    }
}
