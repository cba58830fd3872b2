//! Checks that the names in one table exist in another.
//!
//! A missing name is a warning, not an error, so that a table made for Saints Row still loads. Whatever
//! names it is passed over at run time.

use std::collections::{BTreeMap, BTreeSet};

use flaneur_format::names;

use super::references::{Kind, Reference};
use super::{Catalog, ContentError, Described, Rows};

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
            && let Some(cause) = fault(catalog, *kind, name)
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

fn fault(catalog: &Catalog, kind: Kind, name: &str) -> Option<String> {
    fn among<T>(rows: &Rows<T>, name: &str) -> Option<String> {
        rows.find(name).err().map(|unknown| unknown.to_string())
    }
    match kind {
        Kind::Target => {
            (!catalog.shapes.has_target(name)).then(|| format!("unknown morph target {name:?}"))
        }
        Kind::Mesh => (!catalog.has_mesh(name))
            .then(|| names::unknown("mesh", name, catalog.files.names_ending(".ron"))),
        Kind::Slider => among(&catalog.sliders, name),
        Kind::SliderSet => among(&catalog.slider_sets, name),
        Kind::Figure => among(&catalog.figures, name),
        Kind::Skin => among(&catalog.skins, name),
        Kind::HairColour => among(&catalog.hair_colours, name),
        Kind::EyeColour => among(&catalog.eye_colours, name),
        Kind::Dye => among(&catalog.dyes, name),
        Kind::LayerSlot => among(&catalog.layer_slots, name),
        Kind::Layer => among(&catalog.layers, name),
        Kind::LayerColour => among(&catalog.layer_colours, name),
        Kind::Pattern => among(&catalog.patterns, name),
        Kind::Slot => among(&catalog.slots, name),
        Kind::Flag => among(&catalog.flags, name),
        Kind::Item => {
            let Described {
                item,
                option,
                pattern,
                ..
            } = Described::parse(name);
            let unknown_option = || catalog.items.named(item)?.option_named(option?).err();
            among(&catalog.items, item)
                .or_else(unknown_option)
                .or_else(|| among(&catalog.patterns, pattern?))
        }
        Kind::Definition => among(&catalog.definitions, name),
        Kind::Palette => among(&catalog.palettes, name),
    }
}
