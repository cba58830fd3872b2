//! Checks that the names in one table exist in another.
//!
//! A missing name is a warning, not an error, so that a table made for Saints Row still loads. Whatever
//! names it is passed over at run time.

use std::collections::{BTreeMap, BTreeSet};

use flaneur_format::names;

use super::references::{Reference, ReferenceKind};
use super::{Catalog, ContentError, ItemDescription, Rows};

/// How many missing names of one kind a file may have before they are summarised.
const MAX_LISTED: usize = 3;

/// A warning for each missing name, at its first use in each file.
pub(super) fn check(catalog: &Catalog, references: &[Reference]) -> Vec<ContentError> {
    let mut seen = BTreeSet::new();
    let mut missing = BTreeMap::<_, Vec<_>>::new();
    for Reference {
        kind,
        name,
        file,
        place,
    } in references
    {
        if seen.insert((file, kind, names::key(name)))
            && let Some(cause) = fault(catalog, *kind, name, file)
        {
            missing
                .entry((file, kind))
                .or_default()
                .push(ContentError::new(file, place, cause));
        }
    }
    for warnings in missing
        .values_mut()
        .filter(|warnings| warnings.len() > MAX_LISTED)
    {
        let more = format!(" (and {} more like it)", warnings.len() - 1);
        warnings.truncate(1);
        warnings[0].cause += &more;
    }
    missing.into_values().flatten().collect()
}

fn fault(catalog: &Catalog, kind: ReferenceKind, name: &str, file: &str) -> Option<String> {
    fn among<T>(rows: &Rows<T>, name: &str) -> Option<String> {
        rows.find(name).err().map(|unknown| unknown.to_string())
    }
    match kind {
        ReferenceKind::Target => {
            (!catalog.shapes.has_target(name)).then(|| format!("unknown morph target {name:?}"))
        }
        ReferenceKind::Mesh => (!catalog.has_mesh(name))
            .then(|| names::unknown("mesh", name, catalog.files.names_ending(".ron"))),
        ReferenceKind::Slider => among(&catalog.sliders, name),
        ReferenceKind::SliderSet => among(&catalog.slider_sets, name),
        ReferenceKind::Figure => among(&catalog.figures, name),
        ReferenceKind::Skin => among(&catalog.skins, name),
        ReferenceKind::HairColour => among(&catalog.hair_colours, name),
        ReferenceKind::EyeColour => among(&catalog.eye_colours, name),
        ReferenceKind::Dye => among(&catalog.dyes, name),
        ReferenceKind::LayerSlot => among(&catalog.layer_slots, name),
        ReferenceKind::Layer => among(&catalog.layers, name),
        ReferenceKind::LayerColour => among(&catalog.layer_colours, name),
        ReferenceKind::Pattern => among(&catalog.patterns, name),
        ReferenceKind::Slot => among(&catalog.slots, name),
        ReferenceKind::Flag => among(&catalog.flags, name),
        ReferenceKind::Item => {
            let ItemDescription {
                item,
                option,
                pattern,
                ..
            } = ItemDescription::parse(name);
            // A mod's item may take the place of a built-in one, and need not have its ways to be worn.
            let option = option.filter(|_| !catalog.files.is_beneath_mods(file));
            let unknown_option = || catalog.items.named(item)?.option_named(option?).err();
            among(&catalog.items, item)
                .or_else(unknown_option)
                .or_else(|| among(&catalog.patterns, pattern?))
        }
        ReferenceKind::Definition => among(&catalog.definitions, name),
        ReferenceKind::Palette => among(&catalog.palettes, name),
    }
}
