//! The sections that shape someone: presets, figures, the body triangle and the sets of sliders.

use flaneur_format::names;
use flaneur_people::body::Body;
use flaneur_people::catalog::{Figure, Sex, Slider};
use flaneur_people::character::Character;
use glam::Vec3;

use super::editor::Editor;
use crate::content::GameCatalog;
use crate::content::studio::Studio;
use crate::screens::studio::Presentation;
use crate::ui::{List, Tile};

const SEXES: [(Sex, &str); 2] = [(Sex::Female, "Woman"), (Sex::Male, "Man")];

/// The preset buttons that are lit. They are derived from the character, so they are right for
/// anyone loaded or rolled.
#[derive(Clone, Copy)]
struct PresetChoice<'a> {
    sex: Sex,
    heritage: Option<&'a str>,
    figure: Option<&'a Figure>,
}

impl<'a> PresetChoice<'a> {
    fn of(catalog: &'a GameCatalog, character: &Character) -> Self {
        let value = |name: &str| {
            catalog
                .sliders
                .named(name)
                .map(|slider| character.slider(slider))
        };
        let mut heritages = catalog
            .presets
            .iter()
            .map(|preset| preset.heritage.as_str());
        let fits = |figure: &&Figure| {
            figure
                .grid
                .iter()
                .all(|(name, set)| value(name).is_none_or(|is| is == *set))
        };
        Self {
            sex: character.sex(catalog),
            heritage: heritages.find(|name| value(name).is_some_and(|value| value > 0.5)),
            figure: catalog.figures.iter().find(fits),
        }
    }

    /// Each of the three buttons applies a whole preset, as in Saints Row. Nothing is left of a saved person's face
    /// or build, so the result is someone new.
    fn apply(self, catalog: &GameCatalog, character: &mut Character) {
        if character.id().is_some() {
            character.set_id(None);
            character.set_name("");
        }
        let heritage = self
            .heritage
            .or(catalog.default_preset().map(|preset| &*preset.heritage));
        let of_sex = || {
            catalog
                .presets
                .iter()
                .filter(|preset| preset.sex == self.sex)
        };
        if let Some(preset) = of_sex()
            .find(|preset| Some(&*preset.heritage) == heritage)
            .or(of_sex().next())
        {
            character.apply_preset(catalog, preset, self.figure.or(catalog.default_figure()));
        }
    }
}

impl Editor<'_> {
    pub(super) fn presets(&mut self, list: &mut List) {
        let catalog = self.catalog;
        let now = PresetChoice::of(self.catalog, self.character);
        let sex = SEXES.iter().position(|&(sex, _)| sex == now.sex);
        if let Some(index) = list.tiles(&SEXES.map(|(_, name)| Tile::Name(name)), SEXES.len(), sex)
        {
            PresetChoice {
                sex: SEXES[index].0,
                ..now
            }
            .apply(catalog, self.character);
            self.output.replaces_person = true;
        }
        let mut heritages: Vec<&str> = Vec::new();
        for preset in catalog
            .presets
            .iter()
            .filter(|preset| preset.sex == now.sex)
        {
            if !heritages.contains(&&*preset.heritage) {
                heritages.push(&preset.heritage);
            }
        }
        let chosen = heritages
            .iter()
            .position(|&name| Some(name) == now.heritage);
        self.output.replaces_person |= self.choices_in(
            list,
            Studio::BUST,
            &heritages,
            chosen,
            |character, index| {
                PresetChoice {
                    heritage: Some(heritages[index]),
                    ..now
                }
                .apply(catalog, character);
            },
        );
        self.output.caption = "Gender and heritage".into();
    }

    pub(super) fn figures(&mut self, list: &mut List) {
        let catalog = self.catalog;
        let now = PresetChoice::of(self.catalog, self.character);
        let captions: Vec<_> = catalog
            .figures
            .iter()
            .map(|figure| &*figure.display_name)
            .collect();
        let chosen = now
            .figure
            .and_then(|figure| catalog.figures.position(&figure.name));
        self.output.replaces_person |=
            self.choices_in(list, "body", &captions, chosen, |character, index| {
                PresetChoice {
                    figure: Some(&catalog.figures[index]),
                    ..now
                }
                .apply(catalog, character);
            });
        list.note(
            "A figure starts afresh from the preset. To keep this face, use the triangle on the Body page.",
        );
    }

    pub(super) fn build(&mut self, list: &mut List) {
        let GameCatalog { people, studio, .. } = self.catalog;
        let sliders = &people.sliders;
        let stature = Body::new(&self.catalog.shapes, &self.character.weights(self.catalog))
            .skeleton()
            .stature;
        self.output.caption = format!("{stature:.2} m tall");
        if let [Some(left), Some(right), Some(top)] =
            studio.triangle.each_ref().map(|name| sliders.named(name))
        {
            let corners = [left, right, top];
            let values = Vec3::from(corners.map(|slider| self.character.slider(slider)));
            let labels = [0, 1, 2]
                .map(|at| format!("{} {:.0}", corners[at].display_name, 100.0 * values[at]));
            let rest = triangle_weights(corners.map(|slider| slider.initial).into());
            if let Some(moved) = list.triangle(
                labels.each_ref().map(String::as_str),
                triangle_weights(values),
                rest,
            ) {
                for (slider, value) in corners.iter().zip((moved - moved.min_element()).to_array())
                {
                    let value = ((value * 1000.0).round() / 1000.0).clamp(0.0, 1.0);
                    self.character
                        .set_slider(self.catalog, &slider.name, value)
                        .ok();
                }
            }
            if list.is_focused() {
                self.output.sliders = corners.map(|slider| slider.name.clone()).into();
            }
        }
        studio
            .build
            .iter()
            .filter_map(|name| sliders.named(name))
            .for_each(|slider| self.slider(list, slider));
    }

    /// Thumbnails of the character with a slider at 0 and at 1.
    fn ends(&mut self, list: &mut List, slider: &Slider) {
        let catalog = self.catalog;
        let section = self.section;
        let view = catalog
            .studio
            .view_of_slider(&slider.name)
            .unwrap_or(&section.view);
        let pictures = [0, 1].map(|end: u8| {
            let mut character = self.character.clone();
            catalog
                .studio
                .view(&section.view)
                .hides
                .iter()
                .for_each(|slot| character.take_off(catalog, slot));
            character.set_slider(catalog, &slider.name, end.into()).ok();
            self.thumbnail(
                (&slider.name, end),
                view,
                Some((character, Presentation::default())),
            )
        });
        list.ends(&slider.display_name, pictures);
    }

    /// A set's sliders. One that shapes a skin layer is hidden until that layer is on, so that
    /// every slider shown has an effect.
    pub(super) fn sliders(&mut self, list: &mut List, set: &str) {
        let catalog = self.catalog;
        let is_elsewhere = |slider: &Slider| {
            catalog
                .studio
                .build
                .iter()
                .any(|name| names::same(name, &slider.name))
        };
        let sliders: Vec<_> = catalog
            .sliders_in(set)
            .filter(|slider| !is_elsewhere(slider))
            .collect();
        if let Some(slider) = sliders
            .iter()
            .find(|slider| slider.name == self.focused_slider)
            .or(sliders.first())
        {
            list.pinned(|list| self.ends(list, slider));
        }
        let mut wanting = Vec::new();
        for slider in sliders {
            match slider
                .needs
                .as_ref()
                .and_then(|slot| catalog.layer_slots.named(slot))
            {
                Some(slot) if self.character.layer(catalog, &slot.name).is_none() => {
                    wanting.push(&slot.display_name)
                }
                _ => self.slider(list, slider),
            }
        }
        wanting.dedup();
        wanting.iter().for_each(|slot| {
            list.note(&format!(
                "{slot} adds more sliders here, once it is chosen."
            ))
        });
    }
}

/// The triangle cursor's barycentric weights for three sliders. The centre is all three at 0, and a
/// corner is one at 1.
fn triangle_weights(values: Vec3) -> Vec3 {
    let leaning = values - values.min_element();
    let leaning = leaning / leaning.element_sum().max(1.0);
    leaning + (1.0 - leaning.element_sum()) / 3.0
}
