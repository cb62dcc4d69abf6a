//! The `dissent` command.

fn main() -> std::process::ExitCode {
    dissent_cli::main()
}
