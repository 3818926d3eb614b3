public record Move(int from, int to, int disk) {}
