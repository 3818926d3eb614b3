use std::io;

fn tower_of_hanoi(n: u32, source: char, auxiliary: char, destination: char) {
    if n == 0 {
        return;
    }
    tower_of_hanoi(n - 1, source, destination, auxiliary);
    println!("Move disk {n} from peg {source} to peg {destination}");
    tower_of_hanoi(n - 1, auxiliary, source, destination);
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let n: u32 = input.trim().parse().unwrap();
    tower_of_hanoi(n, 'A', 'B', 'C');
}
