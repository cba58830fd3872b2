//! The `flaneur` command.

/// People are grown from many small allocations on several threads. This allocator is quick at that, and gives
/// freed pages back to the system.
#[cfg(not(web))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(web))]
fn main() -> std::process::ExitCode {
    flaneur::cli::run()
}

/// The page starts the game, through the functions that the library exports.
#[cfg(web)]
fn main() {
    use flaneur as _;
}
