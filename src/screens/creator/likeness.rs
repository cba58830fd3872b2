//! Steering toward a likeness: a grid of variations on the character, and a blend of them with someone else.

use flaneur_people::character::{Aspect, Character};

use super::editor::Editor;
use crate::content::studio::Studio;
use crate::saves::{Entry, Saves, Shelf};
use crate::screens::Context;
use crate::screens::studio::Presentation;
use crate::ui::{List, Tile};

const VARIATIONS: u32 = 6;
const USUAL_AMOUNT: f32 = 0.8;
/// The most partners for a blend from the gallery, newest first, and how many random people follow them.
const PARTNERS: (usize, u32) = (30, 18);

#[derive(Clone, Debug)]
pub(super) struct Variations {
    /// 0 for body, face and skin together, and then the aspects.
    aspect: usize,
    amount: f32,
    round: u32,
    /// Whom the grid was made from, and the grid.
    grid: Option<(Character, Vec<Character>)>,
}

impl Default for Variations {
    fn default() -> Self {
        Self {
            aspect: 0,
            amount: USUAL_AMOUNT,
            round: 0,
            grid: None,
        }
    }
}

impl Variations {
    /// Picking one makes them the character, and the grid is made again round them.
    pub fn show(&mut self, list: &mut List, editor: &mut Editor) {
        let names: Vec<_> = ["Looks"]
            .into_iter()
            .chain(Aspect::ALL.map(Aspect::name))
            .collect();
        let mut is_stale = list.ring("Vary", &mut self.aspect, &names);
        let aspect = self.aspect.checked_sub(1).map(|index| Aspect::ALL[index]);
        if !matches!(aspect, Some(Aspect::Hair | Aspect::Clothes)) {
            is_stale |= list.notched("How much", &mut self.amount, USUAL_AMOUNT, 0.1);
        }
        self.grid
            .take_if(|(source, _)| is_stale || source != editor.character);
        let (_, people) = self.grid.get_or_insert_with(|| {
            let seeds = self.round * VARIATIONS..(self.round + 1) * VARIATIONS;
            let people = seeds.map(|seed| {
                editor
                    .character
                    .variation(editor.catalog, aspect, self.amount, seed)
            });
            (editor.character.clone(), people.collect())
        });
        let view = if matches!(aspect, Some(Aspect::Body | Aspect::Clothes)) {
            Studio::FIGURE
        } else if aspect == Some(Aspect::Hair) {
            Studio::PORTRAIT
        } else {
            Studio::FACE
        };
        let captions: Vec<_> = (1..=people.len())
            .map(|number| format!("Take {number}"))
            .collect();
        let captions: Vec<_> = captions.iter().map(String::as_str).collect();
        let is_picked = editor.choices_in(list, view, &captions, None, |character, index| {
            character.clone_from(&people[index])
        });
        editor.output.replaces_person = is_picked;
        editor.output.view = Some(if view == Studio::FIGURE {
            Studio::FIGURE
        } else {
            Studio::BUST
        });
        if list.tiles(&[Tile::Name("Show others")], 1, None).is_some() || is_picked {
            self.round = (self.round + 1) % (u32::MAX / VARIATIONS - 1);
            self.grid = None;
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Blender {
    /// Their file, if they are from the gallery; and how they look, if that can be read.
    partners: Vec<(Option<Entry>, Option<Character>)>,
    blend: Option<Blend>,
}

#[derive(Clone, Debug)]
struct Blend {
    /// An index into the partners.
    partner: usize,
    ends: [Character; 2],
    share: f32,
    result: Character,
}

impl Blender {
    /// Lists the partners afresh.
    pub fn open(&mut self, context: &Context) {
        let catalog = &context.catalog;
        let saved = context.saves.iter().flat_map(|saves| {
            let entries = saves
                .entries(Shelf::Gallery)
                .unwrap_or_default()
                .into_iter()
                .take(PARTNERS.0);
            entries.map(|entry| {
                let person = saves.preview(catalog, &entry).ok();
                (Some(entry), person)
            })
        });
        let rolled = (1..=PARTNERS.1).map(|seed| (None, Some(Character::random(catalog, seed))));
        *self = Self {
            partners: saved.chain(rolled).collect(),
            blend: None,
        };
    }

    pub fn show(&mut self, list: &mut List, editor: &mut Editor, saves: Option<&Saves>) {
        let catalog = editor.catalog;
        // After an undo or any other change, a blend starts from the character as they now are.
        self.blend
            .take_if(|blend| blend.result != *editor.character);
        let own = self
            .blend
            .as_ref()
            .map_or(&*editor.character, |blend| &blend.ends[0])
            .clone();
        let mut share = self.blend.as_ref().map_or(0.0, |blend| blend.share);
        let mut has_changed = list.pinned(|list| {
            let ends = [Some(&own), self.blend.as_ref().map(|blend| &blend.ends[1])];
            let pictures = [0, 1].map(|end| {
                editor.thumbnail(
                    (end, ends[end].is_some()),
                    Studio::PORTRAIT,
                    ends[end].map(|person| (person.clone(), Presentation::default())),
                )
            });
            list.ends(
                if self.blend.is_some() {
                    "Between"
                } else {
                    "Pick someone"
                },
                pictures,
            );
            let has_moved = list.notched("Blend", &mut share, 0.0, 0.05);
            editor.output.is_adjusting = list.is_focused();
            has_moved
        });
        let caption =
            |(index, (entry, person)): (usize, &(Option<Entry>, Option<Character>))| match (
                entry, person,
            ) {
                (Some(_), Some(person)) => person.name().into(),
                (Some(_), None) => "Unreadable".into(),
                (None, _) => format!(
                    "Seed {}",
                    index + 1 + PARTNERS.1 as usize - self.partners.len()
                ),
            };
        let captions: Vec<String> = self.partners.iter().enumerate().map(caption).collect();
        let captions: Vec<_> = captions.iter().map(String::as_str).collect();
        let subject =
            |index: usize| Some((self.partners[index].1.clone()?, Presentation::default()));
        let picked = editor.pictures(
            list,
            Studio::PORTRAIT,
            &captions,
            self.blend.as_ref().map(|blend| blend.partner),
            subject,
        );
        let other = picked.and_then(|index| match &self.partners[index] {
            (Some(entry), _) => saves?.open(catalog, entry).ok(),
            (None, person) => person.clone(),
        });
        if let (Some(partner), Some(other)) = (picked, other) {
            share = if share == 0.0 { 0.5 } else { share };
            self.blend = Some(Blend {
                partner,
                result: own.clone(),
                ends: [own, other],
                share,
            });
            editor.output.replaces_person = true;
            has_changed = true;
        }
        if let Some(blend) = self.blend.as_mut().filter(|_| has_changed) {
            blend.share = share;
            blend.result =
                blend.ends[0].blend(catalog, &blend.ends[1], share, blend.partner as u32);
            editor.character.clone_from(&blend.result);
        }
        editor.output.view = Some(Studio::BUST);
    }
}
