//! Sheets of clothes, as `showroom.ron` stages them: every item on its own, and whole outfits.

use std::error::Error;

use flaneur_people::body::Body;
use flaneur_people::catalog::Item;
use flaneur_people::character::Character;
use flaneur_people::motion::{Clip, Pace};
use serde::Deserialize;

use super::motion;
use super::shot::{Framing, Shot, ShotOptions, in_rows};
use crate::content::GameCatalog;

const FILE: &str = "showroom.ron";

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Showroom {
    columns: usize,
    /// The wearers, used in rotation. Each is a preset and a figure.
    women: Vec<(String, String)>,
    men: Vec<(String, String)>,
    /// The items shown only on women, and only on men. All others alternate between the two.
    for_women: Vec<String>,
    for_men: Vec<String>,
    racks: Vec<Rack>,
    outfits: Vec<Outfit>,
}

/// How the items of a slot are shown.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rack {
    slot: String,
    /// What else the model wears.
    with: Vec<String>,
    view: View,
    /// Other views, for items that need them.
    #[serde(default)]
    but: Vec<(Vec<String>, View)>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct View {
    turn: f32,
    /// The height to look at and the height of the frame, in metres on someone of average height.
    frame: Option<(f32, f32)>,
    /// How far through a stride they are, from 0 to 1.
    walk: Option<f32>,
    run: Option<f32>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            turn: 20.0,
            frame: None,
            walk: None,
            run: None,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Outfit {
    /// A preset and a figure.
    on: (String, String),
    #[serde(default)]
    sliders: Vec<(String, f32)>,
    wear: Vec<String>,
    #[serde(default)]
    view: View,
}

impl Showroom {
    fn shot(
        &self,
        catalog: &GameCatalog,
        mut model: Character,
        wear: &[String],
        view: View,
    ) -> Outcome<Shot> {
        self.racks
            .iter()
            .for_each(|rack| model.take_off(catalog, &rack.slot));
        wear.iter()
            .try_for_each(|item| model.dress(catalog, item))
            .map_err(|cause| catalog.files.error(FILE, "", cause))?;
        let stride = view
            .walk
            .map(|fraction| (Pace::Walk, fraction))
            .or(view.run.map(|fraction| (Pace::Run, fraction)));
        let pose = stride.map(|(pace, fraction)| {
            let body = Body::new(&catalog.shapes, &model.weights(catalog));
            let mut poses = Clip::stride(body.skeleton(), pace)
                .swinging(body.skeleton())
                .poses;
            poses.swap_remove((fraction.clamp(0.0, 1.0) * (poses.len() - 1) as f32) as usize)
        });
        let label = wear
            .last()
            .and_then(|item| item.split(['=', '@']).next())
            .unwrap_or_default()
            .replace(':', ", ");
        let framing = if view.frame.is_some() {
            Framing::Reaching
        } else {
            Framing::Standing
        };
        let options = ShotOptions {
            frame: view.frame,
            pose,
            ..ShotOptions::NONE
        };
        Ok(Shot {
            label,
            character: model,
            framing,
            turn: view.turn,
            options,
        })
    }

    fn model(&self, catalog: &GameCatalog, item: &Item, turn: usize) -> Outcome<Character> {
        let is_woman = self.for_women.contains(&item.name)
            || turn % 2 == 1 && !self.for_men.contains(&item.name);
        let models = if is_woman { &self.women } else { &self.men };
        let (preset, figure) = models
            .get(turn / 2 % models.len().max(1))
            .ok_or("the showroom has no models")?;
        Ok(Character::preset(catalog, preset, Some(figure))?)
    }

    fn rows(&self, shots: Vec<Shot>) -> Vec<Vec<Shot>> {
        in_rows(shots, self.columns.max(1))
    }
}

/// The slots whose items are shown.
pub(super) fn slots(catalog: &GameCatalog) -> Outcome<Vec<String>> {
    Ok(catalog
        .files
        .ron::<Showroom>(FILE)?
        .racks
        .into_iter()
        .map(|rack| rack.slot)
        .collect())
}

/// Every way of wearing each item in `only`, or with none there every item, slot by slot.
pub(super) fn items(
    catalog: &GameCatalog,
    who: Option<&Character>,
    only: &[String],
) -> Outcome<Vec<Vec<Shot>>> {
    let only: Vec<&Item> = only
        .iter()
        .map(|name| catalog.items.find(name))
        .collect::<Result<_, _>>()?;
    let is_wanted =
        |item: &&Item| only.is_empty() || only.iter().any(|wanted| wanted.name == item.name);
    let showroom = catalog.files.ron::<Showroom>(FILE)?;
    let mut shots = Vec::new();
    for rack in &showroom.racks {
        for item in catalog.items_in(&rack.slot).filter(is_wanted) {
            let view = rack
                .but
                .iter()
                .find(|(items, _)| items.contains(&item.name))
                .map_or(rack.view, |other| other.1);
            let options = item.option_names();
            for option in &options {
                let model = who
                    .cloned()
                    .map_or_else(|| showroom.model(catalog, item, shots.len()), Ok)?;
                let described = if options.len() > 1 {
                    format!("{}:{option}", item.name)
                } else {
                    item.name.clone()
                };
                shots.push(showroom.shot(
                    catalog,
                    model,
                    &[&rack.with[..], &[described]].concat(),
                    view,
                )?);
            }
        }
    }
    Ok(showroom.rows(shots))
}

pub(super) fn outfits(catalog: &GameCatalog, who: Option<&Character>) -> Outcome<Vec<Vec<Shot>>> {
    let showroom = catalog.files.ron::<Showroom>(FILE)?;
    let shot = |(index, outfit): (usize, &Outfit)| {
        let mut model = Character::preset(catalog, &outfit.on.0, Some(&outfit.on.1))?;
        outfit
            .sliders
            .iter()
            .try_for_each(|(slider, value)| model.set_slider(catalog, slider, *value))?;
        let model = who.cloned().unwrap_or(model);
        let mut shot = showroom.shot(catalog, model, &outfit.wear, outfit.view)?;
        shot.options
            .pose
            .get_or_insert_with(|| motion::at_ease(catalog, &shot.character, index));
        Ok(shot)
    };
    Ok(showroom.rows(
        showroom
            .outfits
            .iter()
            .enumerate()
            .map(shot)
            .collect::<Outcome<_>>()?,
    ))
}
