//! Whole outfits, from `outfits.ron` and any file that ends in `.outfits.ron`.

use std::collections::BTreeMap;

use super::{Catalog, ContentError, Files, ItemDescription, Rows};

const FILE: &str = "outfits.ron";
const SUFFIX: &str = ".outfits.ron";
const MOST_ITEMS: usize = 32;

/// A set of clothes that go together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outfit {
    /// What `--wear` calls it.
    pub name: String,
    /// Each described as for [`Character::dress`](crate::character::Character::dress).
    pub items: Vec<String>,
    file: String,
}

pub(super) fn load(files: &Files) -> Result<Rows<Outfit>, ContentError> {
    let mut outfits = Rows::new("outfit");
    for file in [FILE].into_iter().chain(files.names_ending(SUFFIX)) {
        for (name, items) in files.ron::<BTreeMap<String, Vec<String>>>(file)? {
            if items.len() > MOST_ITEMS {
                return Err(files.error(
                    file,
                    &name,
                    format!("an outfit has at most {MOST_ITEMS} items"),
                ));
            }
            outfits.insert(
                name.clone(),
                Outfit {
                    name,
                    items,
                    file: file.into(),
                },
            );
        }
    }
    Ok(outfits)
}

/// A warning for each item that an outfit names and the catalog lacks.
pub(super) fn unknown_items(catalog: &Catalog) -> Vec<ContentError> {
    let named = catalog
        .outfits
        .iter()
        .flat_map(|outfit| outfit.items.iter().map(move |item| (outfit, item)));
    named
        .filter_map(|(outfit, item)| {
            let unknown = catalog
                .items
                .find(ItemDescription::parse(item).item)
                .err()?;
            Some(catalog.files.error(&outfit.file, &outfit.name, unknown))
        })
        .collect()
}
