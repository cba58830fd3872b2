//! The sheet of whole people: a line-up of strangers, or one person from all sides.

use flaneur_people::character::Character;

use super::motion;
use super::shot::{Framing, Shot, ShotOptions};
use crate::content::GameCatalog;

/// Strangers in a row.
const LINE_UP: u32 = 8;

fn shot(label: &str, character: &Character, framing: Framing, turn: f32) -> Shot {
    Shot {
        label: label.into(),
        character: character.clone(),
        framing,
        turn,
        options: ShotOptions::NONE,
    }
}

/// Strangers, each labelled with the `--npc` argument that names them.
pub(super) fn line_up(catalog: &GameCatalog, seed: u32) -> Vec<Vec<Shot>> {
    let row = |(framing, turn): (Framing, f32)| {
        let stranger = |index| {
            let who = Character::npc(catalog, seed, index);
            let mut shot = shot(&format!("--npc {seed}:{index}"), &who, framing, turn);
            shot.options.pose = (framing == Framing::Standing)
                .then(|| motion::at_ease(catalog, &who, seed.wrapping_add(index) as usize));
            shot
        };
        (0..LINE_UP).map(stranger).collect()
    };
    let portraits = [0.0, 35.0, 90.0].map(|turn| (Framing::Portrait, turn));
    [(Framing::Standing, 15.0)]
        .into_iter()
        .chain(portraits)
        .map(row)
        .collect()
}

pub(super) fn all_round(who: &Character) -> Vec<Vec<Shot>> {
    let views = [
        ("front", 0.0),
        ("three-quarter", 35.0),
        ("side", 90.0),
        ("back", 180.0),
    ];
    let row = |framing: Framing, last: Shot| {
        views
            .into_iter()
            .map(|(label, turn)| shot(label, who, framing, turn))
            .chain([last])
            .collect()
    };
    vec![
        row(
            Framing::Standing,
            shot("mid-stride", who, Framing::Striding, 55.0),
        ),
        row(
            Framing::Portrait,
            shot("other side", who, Framing::Portrait, -35.0),
        ),
    ]
}
