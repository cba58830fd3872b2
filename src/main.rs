//! The `flaneur` command.

fn main() -> std::process::ExitCode {
    flaneur::cli::run()
}
