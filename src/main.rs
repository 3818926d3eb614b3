fn main() -> std::process::ExitCode {
    gradewright::main()
}
