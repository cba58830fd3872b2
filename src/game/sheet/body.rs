//! Sheets that study the body itself: its builds, its levels of detail and its hardest poses.

use std::error::Error;
use std::f32::consts::PI;

use flaneur_people::body::Body;
use flaneur_people::catalog::Slot;
use flaneur_people::character::Character;
use flaneur_people::internal::Version;
use flaneur_people::motion::{Equipment, Pose, Seat};
use flaneur_people::tools::inspect::{Furniture, HardPose};
use serde::Deserialize;

use super::shot::{Framing, Shot, ShotOptions};
use crate::content::GameCatalog;

const FILE: &str = "studies.ron";

type Rows = Result<Vec<Vec<Shot>>, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Studies {
    bodies: Vec<Build>,
}

/// A label, a preset, a figure and any sliders.
type Build = (String, String, String, Vec<(String, f32)>);

fn shot(
    label: &str,
    character: &Character,
    framing: Framing,
    turn: f32,
    options: ShotOptions,
) -> Shot {
    Shot {
        label: label.into(),
        character: character.clone(),
        framing,
        turn,
        options,
    }
}

/// Clay bodies from four sides: one person's, or a range of builds.
pub(super) fn bodies(catalog: &GameCatalog, who: Option<&Character>) -> Rows {
    let clay = ShotOptions {
        version: Version::Heightmaps,
        ..ShotOptions::NONE
    };
    if let Some(who) = who {
        let clay = ShotOptions {
            pose: Some(Pose::REST),
            ..clay
        };
        return Ok(vec![
            [0.0, 40.0, 90.0, 180.0]
                .map(|turn| shot("", who, Framing::Reaching, turn, clay.clone()))
                .into(),
        ]);
    }
    let mut builds = Vec::new();
    for (label, preset, figure, sliders) in catalog.files.ron::<Studies>(FILE)?.bodies {
        let mut character = Character::preset(catalog, &preset, Some(&figure))?;
        sliders
            .iter()
            .try_for_each(|(slider, value)| character.set_slider(catalog, slider, *value))?;
        builds.push((label, character));
    }
    let row = |turn: f32| {
        builds
            .iter()
            .map(|(label, who)| shot(label, who, Framing::Standing, turn, clay.clone()))
            .collect()
    };
    Ok([0.0, 70.0, 180.0].map(row).into())
}

/// One body across θ, then as each version of the method.
pub(super) fn detail(who: &Character) -> Vec<Vec<Shot>> {
    let level = |steps: u8| {
        let options = ShotOptions {
            version: Version::Face,
            theta: Some(PI / f32::from(steps)),
            ..ShotOptions::NONE
        };
        shot(&format!("π/{steps}"), who, Framing::Standing, 15.0, options)
    };
    let version = |version: Version| {
        shot(
            &format!("{version:?}").to_lowercase(),
            who,
            Framing::Standing,
            15.0,
            ShotOptions {
                version,
                ..ShotOptions::NONE
            },
        )
    };
    vec![
        [2, 4, 8, 16, 32].map(level).into(),
        Version::ALL.map(version).into(),
    ]
}

/// Each hard pose with skinning alone, with correctives, and dressed; then those from another side.
pub(super) fn poses(catalog: &GameCatalog, who: &Character) -> Rows {
    let treatments = [
        ("skinning alone", Version::Heightmaps, false),
        ("correctives", Version::Heightmaps, true),
        ("dressed", Version::Clothes, true),
    ];
    // These poses are made with empty hands.
    let mut who = who.clone();
    [Slot::PROP, Slot::AID]
        .into_iter()
        .for_each(|slot| who.take_off(catalog, slot));
    let who = &who;
    let body = Body::new(&catalog.shapes, &who.weights(catalog));
    let clothes = Equipment::of(catalog, &who.look(catalog));
    let row = |hard: &HardPose| {
        let [bare, dressed] = [&Equipment::default(), &clothes]
            .map(|equipment| hard.pose(catalog, body.skeleton(), equipment));
        let gesture = catalog.gestures.named(&hard.gesture);
        let view = |turn: f32| {
            treatments.map(|(label, version, correctives)| {
                let options = ShotOptions {
                    version,
                    correctives,
                    pose: Some(
                        if version == Version::Clothes {
                            &dressed
                        } else {
                            &bare
                        }
                        .clone(),
                    ),
                    frame: Some(hard.frame),
                    furniture: gesture
                        .and_then(|gesture| Furniture::for_gesture(gesture, Seat::IN_CLIPS.height)),
                    ..ShotOptions::NONE
                };
                shot(
                    &format!("{}: {label}", hard.name),
                    who,
                    Framing::Reaching,
                    turn,
                    options,
                )
            })
        };
        view(hard.views.0)
            .into_iter()
            .chain(view(hard.views.1))
            .collect()
    };
    Ok(HardPose::all(catalog)?.iter().map(row).collect())
}
