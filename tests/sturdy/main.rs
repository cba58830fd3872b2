//! Tries to break the product with no window. With `FLANEUR_SOAK` set, each test runs at its full length.

mod characters;
mod fuzz;
mod layering;
mod monkey;
mod released;

use std::sync::{Arc, LazyLock};

use flaneur::catalog::Catalog;

static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| Arc::new(Catalog::built_in().unwrap()));

fn rounds(quick: u32, soak: u32) -> u32 {
    if std::env::var_os("FLANEUR_SOAK").is_some() { soak } else { quick }
}
