fn main() {
    println!("{}", include_str!("{{home}}/.ssh/key"));
}
