//! The sheet of both ends of every slider, each from where the creator's camera would look at it.

use std::error::Error;

use flaneur_people::catalog::{Bone, Slider, Slot};
use flaneur_people::character::Character;
use flaneur_people::internal::Version;

use super::shot::{Framing, Shot, ShotOptions};
use crate::content::GameCatalog;
use crate::content::studio::{Content, Studio};

/// Sliders in a row.
const ACROSS: usize = 7;
/// Metres from the bottom of a picture of the head to the top, and of one that is of the face alone.
const SPANS: (f32, f32) = (0.37, 0.22);

/// A new row starts with each set.
pub(super) fn rows(
    catalog: &GameCatalog,
    who: &Character,
) -> Result<Vec<Vec<Shot>>, Box<dyn Error>> {
    let mut rows = Vec::new();
    for set in catalog.slider_sets.iter() {
        for sliders in catalog
            .sliders_in(&set.name)
            .collect::<Vec<_>>()
            .chunks(ACROSS)
        {
            let ends = sliders
                .iter()
                .flat_map(|slider| [0.0, 1.0].map(|value| end(catalog, who, slider, value)));
            rows.push(ends.collect::<Result<_, _>>()?);
        }
    }
    Ok(rows)
}

fn end(
    catalog: &GameCatalog,
    who: &Character,
    slider: &Slider,
    value: f32,
) -> Result<Shot, Box<dyn Error>> {
    let studio = &catalog.studio;
    let of_set = studio
        .sections
        .iter()
        .find(|(content, ..)| *content == Content::Sliders(slider.set.clone()));
    let of_set = studio.view(of_set.map_or(Studio::FACE, |(.., view)| view));
    let view = studio
        .view_of_slider(&slider.name)
        .map_or(of_set, |name| studio.view(name));

    let mut character = who.clone();
    of_set
        .hides
        .iter()
        .for_each(|slot| character.take_off(catalog, slot));
    flaneur_people::internal::reveal_slider(&mut character, catalog, slider);
    character.set_slider(catalog, &slider.name, value)?;
    let (framing, options) = if view.bone == Some(Bone::Head) {
        let is_whole = view.span.1 > SPANS.1 || character.item_in(catalog, Slot::HAIR).is_none();
        if !is_whole {
            // Hair would lie under the label.
            character.take_off(catalog, Slot::HAIR);
        }
        (
            Framing::Portrait,
            ShotOptions {
                close: Some(if is_whole { SPANS.0 } else { SPANS.1 }),
                ..ShotOptions::NONE
            },
        )
    } else {
        (
            Framing::Standing,
            ShotOptions {
                version: Version::Heightmaps,
                ..ShotOptions::NONE
            },
        )
    };
    Ok(Shot {
        label: format!("{}={value}", slider.name),
        character,
        framing,
        turn: view.from.0,
        options,
    })
}
