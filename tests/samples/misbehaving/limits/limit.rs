fn down(depth: u64) -> u64 {
    down(std::hint::black_box(depth + 1)) + 1
}

fn main() {
    match "{{verdict}}" {
        "stack-overflow" => println!("{}", down(0)),
        "memory-limit" => println!("{}", std::hint::black_box(vec![vec![1_u8; 1 << 20]; 1500]).len()),
        _ => (0..100).for_each(|_| println!("{}", "x".repeat(100_000))),
    }
}
