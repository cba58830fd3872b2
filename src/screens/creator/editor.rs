//! Lays one section out for one step, and makes the changes that it asks for.
//!
//! Setters here are only ever given the catalog's own names and values in range, so their errors are dropped.

use std::collections::BTreeMap;
use std::hash::Hash;

use flaneur_people::catalog::Slider;
use flaneur_people::character::{Character, FreeColour};
use glam::Vec3;

use super::sections::{Section, Topic};
use super::slider_value::moved_slider;
use super::slot_tool::SlotTool;
use crate::content::{Edit, GameCatalog};
use crate::screens::studio::Presentation;
use crate::screens::studio::Thumbnail;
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
    /// The character in whatever has the focus, and how they would be shown, until it is picked or left.
    pub tried: Option<Character>,
    pub tried_presentation: Option<Presentation>,
    /// Whether a control that moves no slider is being worked, whose changes are to be undone as one.
    pub is_adjusting: bool,
    /// The camera's view, in place of the section's.
    pub view: Option<&'static str>,
}

pub(super) struct Editor<'a> {
    pub catalog: &'a GameCatalog,
    pub character: &'a mut Character,
    pub section: &'a Section,
    pub output: &'a mut SectionOutput,
    /// The name of the slider that last had the focus.
    pub focused_slider: &'a str,
    /// The hue, saturation and brightness that were last mixed, which a grey would otherwise forget.
    pub mixed: &'a mut Vec3,
    /// For a slot and one of its filters, the group that is shown, counted from 1.
    pub groups: &'a mut BTreeMap<(String, usize), usize>,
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
        self.try_or_apply(list, chosen, picked, change)
    }

    /// Makes the change of the cell that was `picked`, or else tries on that of the one in focus. Returns whether one was picked.
    fn try_or_apply(
        &mut self,
        list: &List,
        chosen: Option<usize>,
        picked: Option<usize>,
        change: impl Fn(&mut Character, usize),
    ) -> bool {
        if let Some(index) = picked {
            change(self.character, index);
        } else if let Some(index) = list.focused_tile().filter(|&index| Some(index) != chosen) {
            change(self.output.tried.insert(self.character.clone()), index);
        }
        picked.is_some()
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
        let across = if matches!(captions.len(), 2 | 4) || self.section.topic == Topic::Outfits {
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
        let id = Thumbnail::id_of((&self.section.topic, cell));
        let thumbnail = |(character, presentation)| Thumbnail {
            id,
            character,
            view: view.into(),
            presentation,
            manner: None,
        };
        self.output.thumbnails.extend(subject.map(thumbnail));
        id
    }

    /// A palette of named colours. Picking one applies `change` with its index.
    pub(super) fn swatches<'c>(
        &mut self,
        list: &mut List,
        palette: impl IntoIterator<Item = (&'c str, Vec3)>,
        chosen: Option<usize>,
        change: impl Fn(&mut Character, usize),
    ) {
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
        self.try_or_apply(list, chosen, picked, change);
    }

    /// Sliders that mix any colour, starting from the linear colour `now`. `change` is given the name of the mix.
    pub(super) fn mixer(
        &mut self,
        list: &mut List,
        now: Option<Vec3>,
        change: impl FnOnce(&mut Character, &str),
    ) {
        let now = FreeColour::from_linear(now.unwrap_or(Vec3::splat(0.2)));
        if FreeColour::from_hsv(*self.mixed) != now {
            *self.mixed = now.hsv();
        }
        list.heading("Mix your own", &now.to_string());
        let mut has_moved = false;
        for (channel, label) in ["Hue", "Saturation", "Brightness"].into_iter().enumerate() {
            let start = if channel == 0 {
                Vec3::new(0.0, 0.8, 0.95)
            } else {
                *self.mixed
            };
            let colour_at = |share: f32| {
                let mut hsv = start;
                hsv[channel] = share;
                Colour::from_linear(FreeColour::from_hsv(hsv).linear())
            };
            let usual = self.mixed[channel];
            let slide = list.slider_over(label, usual, 0.0, Some(&colour_at));
            has_moved |=
                slide.is_some_and(|slide| slide.apply(&mut self.mixed[channel], usual, 0.01));
            self.output.is_adjusting |= list.is_focused();
        }
        if has_moved {
            change(
                self.character,
                &FreeColour::from_hsv(*self.mixed).to_string(),
            );
        }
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
