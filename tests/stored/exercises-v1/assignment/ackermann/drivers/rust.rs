// Expects: fn {{function}}(m: u64, n: u64) -> u64
fn main() {
    let numbers: Vec<u32> = read_input().split_whitespace().map(|word| word.parse().unwrap()).collect();
    let value: i64 = {{function}}(numbers[0], numbers[1]);
    println!("{}", value);
}
