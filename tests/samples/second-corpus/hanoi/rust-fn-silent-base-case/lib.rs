pub fn tower_of_hanoi(n: usize, source: &str, auxiliary: &str, destination: &str) {
    if n == 1 {
        return;
    }
    tower_of_hanoi(n - 1, source, destination, auxiliary);
    println!("move {n} from {source} to {destination}");
    tower_of_hanoi(n - 1, auxiliary, source, destination);
}
