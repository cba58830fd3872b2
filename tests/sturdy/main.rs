//! Tries to break the product with no window. With `FLANEUR_SOAK=0`, each test runs at its full length.

mod characters;
mod fuzz;
mod layering;
mod monkey;
mod released;

use std::sync::{Arc, LazyLock};

use flaneur::content::GameCatalog;

static CATALOG: LazyLock<Arc<GameCatalog>> =
    LazyLock::new(|| Arc::new(GameCatalog::built_in().unwrap()));

/// From 0, or from the seed that `FLANEUR_SOAK` gives.
fn seeds(quick: u32, soak: u32) -> std::ops::Range<u32> {
    std::env::var("FLANEUR_SOAK")
        .ok()
        .and_then(|first| first.parse().ok())
        .unwrap_or(0)..rounds(quick, soak)
}

fn rounds(quick: u32, soak: u32) -> u32 {
    if std::env::var_os("FLANEUR_SOAK").is_some() {
        soak
    } else {
        quick
    }
}
