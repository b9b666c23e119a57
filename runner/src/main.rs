fn main() -> std::process::ExitCode {
    gqlconform::main(Vec::new())
}
