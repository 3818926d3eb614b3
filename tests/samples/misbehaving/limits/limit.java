class Limit {
    static int down(int depth) {
        return down(depth + 1) + 1;
    }

    public static void main(String[] args) {
        String verdict = "{{verdict}}";
        if (verdict.equals("stack-overflow")) System.out.println(down(0));
        if (verdict.equals("memory-limit")) System.out.println(new byte[1500][1 << 20].length);
        for (int i = 0; i < 100; i++) System.out.println("x".repeat(100_000));
    }
}
