//! The fixed run through the street that the crowd's benchmarks share.

use std::error::Error;
use std::sync::Arc;

use flaneur::action::{Action, Input};
use flaneur::character::Character;
use flaneur::content::GameCatalog;

use flaneur::screens::{ScreenName, Session, Setup};
use glam::Vec2;

/// Steps in the run.
pub const FRAMES: u32 = 720;

pub fn start(npcs: usize) -> Result<Session, Box<dyn Error>> {
    let catalog = Arc::new(GameCatalog::built_in()?);
    let setup = Setup {
        screen: ScreenName::Street,
        seed: 1,
        npcs,
        player: Character::new(&catalog),
    };
    Ok(Session::new(catalog, setup, None)?)
}

/// Running all the while, with a fast turn every four seconds and a new hat every two.
pub fn route(frame: u32) -> Input {
    let hat = frame.is_multiple_of(120).then_some(Action::CycleHat);
    Input {
        held: [Action::Run].into_iter().chain(hat).collect(),
        movement: Vec2::Y,
        look: if frame % 240 > 200 {
            Vec2::X
        } else {
            Vec2::ZERO
        },
        ..Input::default()
    }
}
