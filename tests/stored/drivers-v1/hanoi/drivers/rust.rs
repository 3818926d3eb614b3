// Expects: fn {{function}}(n: u32, source: char, auxiliary: char, destination: char)
fn main() {
    let disks: u32 = read_input().trim().parse().unwrap();
    let (first, spare, last) = (Label("{{first}}", 1), Label("{{spare}}", 2), Label("{{last}}", 3));
    if {{last_peg_last}} == 1 {
        {{function}}(disks, first, spare, last);
    } else {
        {{function}}(disks, first, last, spare);
    }
}
