//! Rebuilds the binary when a built-in file is added, which `rust-embed` alone does not notice.

fn main() {
    println!("cargo::rerun-if-changed=exercises");
    println!("cargo::rerun-if-changed=fixtures");
}
