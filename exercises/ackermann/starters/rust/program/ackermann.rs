// {{title}}
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();{{when:stdin}}
    let text = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();{{when:argument}}
    let name = std::io::read_to_string(std::io::stdin()).unwrap();{{when:filename-on-stdin}}
    let text = std::fs::read_to_string(name.trim()).unwrap();{{when:filename-on-stdin}}
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let m = numbers.next().unwrap();
    let n = numbers.next().unwrap();

    // TODO: print ack(m, n), using a recursive function.
}
