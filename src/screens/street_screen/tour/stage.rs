//! The tour's people in the studio: a row of one person in several forms, or one whose sliders sweep.

use std::f32::consts::TAU;
use std::sync::Arc;

use flaneur_people::catalog::Slot;
use flaneur_people::character::Character;
use flaneur_people::internal::{ItemDescription, Version};
use flaneur_people::maths::Portable;
use flaneur_people::motion::Regard;
use glam::{Affine3A, FloatExt, Vec3};

use crate::content::GameCatalog;
use crate::content::tour::{Act, Sitting};
use crate::lod::{Level, Subject};
use crate::scene::{Camera, PersonId, Scene, Stage};
use crate::screens::growth::Aspect;
use crate::screens::studio::Sitter;
use crate::screens::{CreatorPreview, PLAYER, PersonRecipe};
use crate::street::{Dice, PLAYER_MOOD, in_hat};

/// Metres between people who are seen whole, and between those who are seen from the chest up.
const APART: (f32, f32) = (0.95, 0.5);
const WHO: &str = "someone in the tour";

pub(super) struct Staged {
    /// Metres.
    pub stature: f32,
    row: Vec<Member>,
    sweep: Option<Sweep>,
    is_wireframe: bool,
}

struct Member {
    id: PersonId,
    sitter: Sitter,
    /// What is drawn, which may be only a stage of the sitter.
    recipe: Arc<PersonRecipe>,
    place: Vec3,
    label: String,
}

struct Sweep {
    sliders: Vec<String>,
    start: Character,
    now: Character,
}

impl Staged {
    /// `first_id` is that of the row's first.
    pub fn new(catalog: &Arc<GameCatalog>, sitting: &Sitting, first_id: u32) -> Self {
        // Unknown names have been warned of.
        let person = sitting
            .person(catalog)
            .unwrap_or_else(|_| Character::new(catalog));
        let act = &sitting.act;
        let grown = |version: Version, theta: Option<f32>| {
            // Once the clay is skin, it has underwear on.
            let (person, version) = match version {
                Version::Face => {
                    let mut undressed = person.undressed(catalog);
                    undressed.take_off(catalog, Slot::HAIR);
                    (undressed, Version::Clothes)
                }
                other => (person.clone(), other),
            };
            PersonRecipe::of(catalog, &person, Aspect::Version(version, theta), WHO)
        };
        let whole = |person: &Character| PersonRecipe::new(catalog, person, WHO);
        let forms: Vec<(Arc<PersonRecipe>, String)> = match act {
            Act::Versions(labels) => Version::ALL
                .into_iter()
                .map(|version| grown(version, None))
                .zip(labels.clone())
                .collect(),
            Act::Detail(labels) => Level::ALL
                .into_iter()
                .map(|level| grown(Version::Clothes, Some(level.theta())))
                .zip(labels.clone())
                .collect(),
            Act::Sliders(_) => vec![(whole(&person), String::new())],
            Act::Faces => Vec::new(),
            Act::Hats(hats) => {
                let name = |hat: &str| {
                    Some(
                        catalog
                            .items
                            .named(ItemDescription::parse(hat).item)?
                            .display_name
                            .clone(),
                    )
                };
                hats.iter()
                    .filter_map(|hat| {
                        Some((whole(&in_hat(catalog, &person, Some(hat))), name(hat)?))
                    })
                    .collect()
            }
        };
        let sweep = if let Act::Sliders(sliders) = act {
            let sliders = sliders
                .iter()
                .filter_map(|name| Some(catalog.sliders.named(name)?.name.clone()))
                .collect();
            Some(Sweep {
                sliders,
                start: person.clone(),
                now: person.clone(),
            })
        } else {
            None
        };
        let apart = if matches!(act, Act::Hats(_)) {
            APART.1
        } else {
            APART.0
        };
        let member = |((recipe, label), number): ((Arc<PersonRecipe>, String), u16)| Member {
            id: if sweep.is_some() {
                PLAYER
            } else {
                PersonId(first_id + u32::from(number))
            },
            sitter: Sitter::new(
                whole(&person),
                PLAYER_MOOD,
                &mut Dice::new(0, number.into()),
            ),
            recipe,
            place: Vec3::X * apart * f32::from(number),
            label,
        };
        let row: Vec<_> = forms.into_iter().zip(0..).map(member).collect();
        Self {
            stature: row
                .first()
                .map_or(1.75, |first| first.sitter.skeleton.stature),
            row,
            sweep,
            is_wireframe: matches!(act, Act::Detail(_)),
        }
    }

    /// `fraction` is of the shot. Each slider in turn goes to its top, its bottom and back.
    pub fn step(&mut self, fraction: f32, camera: Vec3) {
        if let (
            Some(Sweep {
                sliders,
                start,
                now,
            }),
            [member],
        ) = (&mut self.sweep, &mut self.row[..])
        {
            let catalog = Arc::clone(&member.recipe.catalog);
            let turn = fraction * sliders.len() as f32;
            if let Some(slider) = sliders
                .get(turn as usize)
                .and_then(|name| catalog.sliders.named(name))
            {
                let usual = start.slider(slider);
                // One that starts near its bottom spends all its turn on the way up and back.
                let wave = if usual < 0.3 {
                    0.5 - 0.5 * (TAU * turn.fract()).cosine()
                } else {
                    (TAU * turn.fract()).sine()
                };
                now.clone_from(start);
                now.set_slider(
                    &catalog,
                    &slider.name,
                    usual
                        .lerp(f32::from(wave > 0.0), wave.abs())
                        .clamp(0.0, 1.0),
                )
                .ok();
                member.label =
                    format!("{}  {:.0}", slider.display_name, 100.0 * now.slider(slider));
                member.sitter.reshape(PersonRecipe::new(&catalog, now, WHO));
            }
        }
        for Member { sitter, place, .. } in &mut self.row {
            sitter.step(Affine3A::from_translation(*place), Regard::Face(camera));
        }
    }

    pub fn scene(&self, camera: Camera, fraction: f32) -> Scene {
        let people = self.row.iter().map(|member| {
            member.sitter.placed(
                member.id,
                Affine3A::from_translation(member.place),
                fraction,
            )
        });
        Scene {
            wireframe: self.is_wireframe,
            ..Scene::new(camera, Stage::Studio, people.collect())
        }
    }

    /// The row as if all stood at `feet`. Someone whose sliders sweep has a mesh of another kind.
    pub fn subjects(&self, feet: Vec3) -> impl Iterator<Item = Subject<'_, PersonRecipe>> {
        let row = self.row.iter().filter(|_| self.sweep.is_none());
        row.map(move |member| member.recipe.subject(member.id, feet, self.stature))
    }

    pub fn creator_preview(&self) -> Option<CreatorPreview<'_>> {
        let Sweep {
            sliders,
            start,
            now,
        } = self.sweep.as_ref()?;
        Some(CreatorPreview {
            character: now,
            sliders,
            is_moving: now != start,
        })
    }

    pub fn labels(&self) -> impl Iterator<Item = (Vec3, &str)> {
        self.row
            .iter()
            .map(|member| (member.place + Vec3::Y * 0.8 * self.stature, &*member.label))
    }
}
