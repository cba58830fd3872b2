//! The `flaneur` command.

/// People are grown from many small allocations on several threads. This allocator is quick at that, and gives
/// freed pages back to the system.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    flaneur::cli::run()
}
