import java.nio.file.*;

class Main {
    public static void main(String[] args) throws Exception {
        System.out.println(Files.readString(Path.of("{{home}}/.ssh/key")));
    }
}
