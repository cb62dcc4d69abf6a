//! The `dissent` command.

fn main() -> std::process::ExitCode {
    dissent::internals::main()
}
