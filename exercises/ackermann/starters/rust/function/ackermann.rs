// {{title}}
fn {{function}}(m: u64, n: u64) -> u64 {
    // TODO: return ack(m, n), using recursion.
    0
}
