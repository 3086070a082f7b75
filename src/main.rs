//! The `windgod` command.

fn main() -> std::process::ExitCode {
    windgod::cli::main()
}
