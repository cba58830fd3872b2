//! Lays one section out for one step, and makes the changes that it asks for.
//!
//! Setters here are only ever given the catalog's own names and values in range, so their errors are dropped.

use std::hash::{DefaultHasher, Hash, Hasher};

use flaneur_people::catalog::Slider;
use flaneur_people::character::Character;
use glam::Vec3;

use super::presentation::Presentation;
use super::sections::Section;
use super::slider_value::moved_slider;
use super::slot_tool::SlotTool;
use super::thumbnail::Thumbnail;
use crate::content::{Edit, GameCatalog};
use crate::ui::{Colour, List, PictureId, Tile};

const PICTURES_ACROSS: usize = 3;
/// A palette uses the first of these column counts that fills every row, since each row is a family
/// of colours.
const SWATCHES_ACROSS: [usize; 5] = [8, 7, 9, 11, 14];
const MOST_SWATCH_ROWS: usize = 9;

/// What a section has to tell the rest of the creator.
#[derive(Clone, Debug, Default)]
pub(super) struct SectionOutput {
    /// The name of what is chosen or pointed at, to go beside the title.
    pub caption: String,
    /// The sliders that the control in focus moves.
    pub sliders: Vec<String>,
    pub thumbnails: Vec<Thumbnail>,
    /// Whether the character was replaced in whole or in part, as by a roll or a preset, and not edited by hand.
    pub replaces_person: bool,
    /// What the person should notice having been done to them.
    pub edit: Option<Edit>,
    /// The tool that Erase selects, with its name, if the section has another.
    pub next_tool: Option<(SlotTool, &'static str)>,
    pub picked_tool: Option<SlotTool>,
}

pub(super) struct Editor<'a> {
    pub catalog: &'a GameCatalog,
    pub character: &'a mut Character,
    pub section: &'a Section,
    pub output: &'a mut SectionOutput,
    /// The name of the slider that last had the focus.
    pub focused_slider: &'a str,
}

impl Editor<'_> {
    /// A grid of thumbnails, each of the character after `change` with its index. Picking one
    /// applies that change.
    pub(super) fn choices(
        &mut self,
        list: &mut List,
        captions: &[&str],
        chosen: Option<usize>,
        change: impl Fn(&mut Character, usize),
    ) {
        let view = self.section.view.clone();
        self.choices_in(list, &view, captions, chosen, change);
    }

    /// As `choices`, seen from the named `view`. Returns whether one was picked.
    pub(super) fn choices_in(
        &mut self,
        list: &mut List,
        view: &str,
        captions: &[&str],
        chosen: Option<usize>,
        change: impl Fn(&mut Character, usize),
    ) -> bool {
        let now = self.character.clone();
        let picked = self.pictures(list, view, captions, chosen, |index| {
            let mut changed = now.clone();
            change(&mut changed, index);
            Some((changed, Presentation::default()))
        });
        picked
            .inspect(|&index| change(self.character, index))
            .is_some()
    }

    /// A grid of thumbnails of whoever `subject` returns, blank for `None`. Returns the one that
    /// was picked.
    pub(super) fn pictures(
        &mut self,
        list: &mut List,
        view: &str,
        captions: &[&str],
        chosen: Option<usize>,
        subject: impl Fn(usize) -> Option<(Character, Presentation)>,
    ) -> Option<usize> {
        let across = if captions.len() == 2 || captions.len() == 4 {
            2
        } else {
            PICTURES_ACROSS
        };
        let picked = list.pictures(captions.len(), across, chosen, |index| {
            let namesakes = captions[..index]
                .iter()
                .filter(|&&other| other == captions[index])
                .count();
            (
                captions[index].into(),
                self.thumbnail((captions[index], namesakes), view, subject(index)),
            )
        });
        self.caption(list, captions, chosen);
        picked
    }

    /// Requests a thumbnail. Its id depends on `cell` and not on the subject, so the old picture
    /// shows until the new one is ready.
    pub(super) fn thumbnail(
        &mut self,
        cell: impl Hash,
        view: &str,
        subject: Option<(Character, Presentation)>,
    ) -> PictureId {
        let mut hasher = DefaultHasher::new();
        (&self.section.topic, cell).hash(&mut hasher);
        let id = PictureId(hasher.finish());
        let thumbnail = |(character, presentation)| Thumbnail {
            id,
            character,
            view: view.into(),
            presentation,
        };
        self.output.thumbnails.extend(subject.map(thumbnail));
        id
    }

    /// A palette of named colours. Returns the one that was picked.
    pub(super) fn swatches<'c>(
        &mut self,
        list: &mut List,
        palette: impl IntoIterator<Item = (&'c str, Vec3)>,
        chosen: Option<usize>,
    ) -> Option<usize> {
        let (names, tiles): (Vec<_>, Vec<_>) = palette
            .into_iter()
            .map(|(name, colour)| (name, Tile::Swatch(Colour::from_linear(colour))))
            .unzip();
        let fits =
            |across: &usize| tiles.len() % across == 0 && tiles.len() / across <= MOST_SWATCH_ROWS;
        let picked = list.tiles(
            &tiles,
            SWATCHES_ACROSS
                .into_iter()
                .find(fits)
                .unwrap_or(SWATCHES_ACROSS[0]),
            chosen,
        );
        self.caption(list, &names, chosen);
        picked
    }

    /// One slider's row.
    pub(super) fn slider(&mut self, list: &mut List, slider: &Slider) {
        let value = self.character.slider(slider);
        if let Some(slide) = list.slider(&slider.display_name, value, slider.initial) {
            self.character
                .set_slider(
                    self.catalog,
                    &slider.name,
                    moved_slider(slider, value, slide),
                )
                .ok();
        }
        if list.is_focused() {
            self.output.sliders = vec![slider.name.clone()];
        }
    }

    fn caption(&mut self, list: &List, names: &[&str], chosen: Option<usize>) {
        if let Some(index) = list
            .focused_tile()
            .or(chosen.filter(|_| self.output.caption.is_empty()))
        {
            self.output.caption = names[index].into();
        }
    }
}
