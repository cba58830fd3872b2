//! The panel that changes the cast with sliders. The content is loaded again once they come to rest.

use std::sync::Arc;

use flaneur_people::catalog::Files;
use flaneur_people::internal::Cast;

use crate::content::GameCatalog;
use crate::screens::labels::{capitalised, group_name};
use crate::screens::{Context, NO_FOLDER, PageRequest, SystemRequest};
use crate::ui::{List, stepped};

/// The names of the cast that is the street without one, and of one that has been changed here.
const USUAL: &str = "usual";
const UNSAVED: &str = "unsaved";
/// Longer than the delay before a held direction repeats.
const REST_STEPS: u32 = 24;
/// The shares at the top of a kind's slider, and of a heritage's.
const MOST_SHARES: (f32, f32) = (50.0, 10.0);

pub(super) struct Casting {
    name: String,
    cast: Cast,
    seasons: Vec<String>,
    /// Until a change is put to use.
    steps_left: Option<u32>,
}

impl Casting {
    pub fn new(catalog: &GameCatalog) -> Self {
        Self::named(
            &catalog.files,
            catalog.files.chosen_cast().unwrap_or(USUAL.into()),
        )
    }

    /// Every cast was checked as the content loaded.
    fn named(files: &Files, name: String) -> Self {
        Self {
            cast: Cast::named(files, &name).unwrap_or_default(),
            name,
            seasons: Cast::seasons(files),
            steps_left: None,
        }
    }

    pub fn controls(&mut self, list: &mut List, context: &mut Context) {
        let catalog = Arc::clone(&context.catalog);
        let names: Vec<_> = catalog.files.casts().collect();
        let turn = list.stepper("Cast", &capitalised(&self.name));
        if turn != 0 && !names.is_empty() {
            let here = names
                .iter()
                .position(|&name| name == self.name)
                .unwrap_or(0);
            let next = names[stepped(here, turn, names.len())];
            *self = Self {
                steps_left: Some(REST_STEPS),
                ..Self::named(&catalog.files, next.into())
            };
        }
        let before = self.cast.clone();
        self.mix(list, &catalog);
        if list.button("Save this cast") {
            match context
                .saves
                .as_ref()
                .map(|saves| saves.save_cast(&self.cast.to_ron()))
            {
                Some(Ok(file)) if context.site.is_some() => context
                    .system_requests
                    .push(SystemRequest::Page(PageRequest::Download(file))),
                Some(Ok(file)) => context
                    .notices
                    .tell(format!("Saved. Use it with --cast {}", file.display())),
                Some(Err(error)) => context.notices.warn(error.to_string()),
                None => context.notices.warn(NO_FOLDER),
            }
        }
        self.kinds(list, &catalog);
        if self.cast != before {
            self.name = UNSAVED.into();
            self.steps_left = Some(REST_STEPS);
        }
    }

    /// Lets a step pass. Returns whether it has left new content in the context.
    pub fn step(&mut self, context: &mut Context) -> bool {
        let is_due = self
            .steps_left
            .take_if(|steps| {
                *steps -= 1;
                *steps == 0
            })
            .is_some();
        if is_due {
            let mut files = context.catalog.files.clone();
            if self.name == UNSAVED {
                files = self.cast.put_to_use(&files, UNSAVED);
            } else {
                files.choose_cast(&self.name);
            }
            match GameCatalog::load(files) {
                Ok(catalog) => context.edited = Some(Arc::new(catalog)),
                Err(error) => context
                    .notices
                    .warn(format!("The crowd stays as it was: {}", error.cause)),
            }
        }
        context.edited.is_some()
    }

    fn mix(&mut self, list: &mut List, catalog: &GameCatalog) {
        let Cast {
            shifts,
            heritages,
            season,
            palette,
            ..
        } = &mut self.cast;
        for (label, slider) in &catalog.lineup.shifts {
            let mut fraction = 0.5 + shifts.get(slider).unwrap_or(&0.0);
            if list.notched(label, &mut fraction, 0.5, 0.05) {
                shifts.insert(slider.clone(), (100.0 * fraction - 50.0).round() / 100.0);
            }
        }
        optional(
            list,
            "Season",
            season,
            self.seasons.iter().map(String::as_str),
        );
        optional(list, "Palette", palette, Cast::palettes(catalog));
        list.heading("Heritages", "Shares of the crowd");
        for slider in catalog
            .lineup
            .heritages
            .iter()
            .filter_map(|name| catalog.sliders.named(name))
        {
            let now = heritages.get(&slider.name).copied().unwrap_or(0);
            if let Some(shares) = shares(list, &slider.display_name, now, MOST_SHARES.1) {
                heritages.insert(slider.name.clone(), shares);
            }
        }
    }

    fn kinds(&mut self, list: &mut List, catalog: &GameCatalog) {
        list.heading("Kinds", "Shares of the crowd");
        let Cast { kinds, others, .. } = &mut self.cast;
        for kind in catalog.npcs.iter() {
            let now = kinds
                .get(&kind.name)
                .copied()
                .unwrap_or(kind.frequency as u16);
            if let Some(shares) = shares(list, &group_name(kind), now, MOST_SHARES.0) {
                // Naming a first kind would otherwise empty the street of the rest.
                if kinds.is_empty() {
                    others.get_or_insert(1.0);
                }
                kinds.insert(kind.name.clone(), shares);
            }
        }
    }
}

/// A slider of whole shares. Gives the number that it was moved to.
fn shares(list: &mut List, label: &str, now: u16, most: f32) -> Option<u16> {
    let mut fraction = (f32::from(now) / most).min(1.0);
    list.notched(label, &mut fraction, 0.0, 1.0 / most)
        .then(|| (fraction * most).round() as u16)
}

/// A choice of one of `names`, or of none.
fn optional<'a>(
    list: &mut List,
    label: &str,
    chosen: &mut Option<String>,
    names: impl Iterator<Item = &'a str>,
) {
    let names: Vec<_> = [None].into_iter().chain(names.map(Some)).collect();
    let mut index = names
        .iter()
        .position(|&name| name == chosen.as_deref())
        .unwrap_or(0);
    let labels: Vec<_> = names
        .iter()
        .map(|name| capitalised(name.unwrap_or("their own")))
        .collect();
    if list.ring(label, &mut index, &labels) {
        *chosen = names[index].map(String::from);
    }
}
