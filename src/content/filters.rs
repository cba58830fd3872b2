//! The groups by which the creator shortens a slot's list, from `filters.ron`.

use std::collections::BTreeMap;

use flaneur_people::catalog::{Catalog, ContentError};
use serde::Deserialize;

const FILE: &str = "filters.ron";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Filter {
    pub name: String,
    /// Each with its items.
    pub groups: Vec<(String, Vec<String>)>,
}

/// By slot. It warns of slots and items that the catalog lacks.
pub(super) fn load(catalog: &mut Catalog) -> Result<BTreeMap<String, Vec<Filter>>, ContentError> {
    let filters: BTreeMap<String, Vec<Filter>> = catalog.files.ron(FILE)?;
    for (slot, of_slot) in &filters {
        let items = of_slot
            .iter()
            .flat_map(|filter| &filter.groups)
            .flat_map(|(_, items)| items);
        let unknown = items
            .filter_map(|item| catalog.items.find(item).err())
            .chain(catalog.slots.find(slot).err());
        catalog
            .warnings
            .extend(unknown.map(|cause| catalog.files.error(FILE, slot, cause)));
    }
    Ok(filters)
}
