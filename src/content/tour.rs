//! The shots of the hands-free tour, from `tour.ron`.

use flaneur_people::catalog::{ContentError, Files};
use flaneur_people::internal::check_ranges;
use glam::Vec3;
use serde::Deserialize;

const FILE: &str = "tour.ron";

/// What a shot's places are measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum ShotOrigin {
    /// The middle of the crossing.
    Crossing,
    /// The middle of the square's mouth.
    Square,
    /// The feet of someone who is walking, with +Z the way that they go and +Y in shares of their stature.
    Walker,
}

/// One move of the camera. Pairs are its start and its end.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shot {
    pub seconds: f32,
    pub from: ShotOrigin,
    pub eye: (Vec3, Vec3),
    pub target: (Vec3, Vec3),
    /// Degrees from the bottom of the frame to the top.
    pub lens: f32,
    /// Hours after the time at which the tour began.
    #[serde(default)]
    pub later: (f32, f32),
}

/// The shots in order. There is at least one.
pub(super) fn load(files: &Files) -> Result<Vec<Shot>, ContentError> {
    let shots: Vec<Shot> = files.ron(FILE)?;
    let one = |value: f32| (value, value);
    check_ranges(
        files,
        FILE,
        [("the number of shots", one(shots.len() as f32), 1.0..=1000.0)],
    )?;
    for Shot {
        seconds,
        eye,
        target,
        lens,
        later,
        ..
    } in &shots
    {
        let ranges = [
            ("seconds", one(*seconds), 0.5..=600.0),
            ("lens", one(*lens), 5.0..=100.0),
            ("later", one(later.0), -48.0..=48.0),
            ("later", one(later.1), -48.0..=48.0),
            (
                "the distance from eye to target",
                one(eye.0.distance(target.0)),
                0.3..=500.0,
            ),
            (
                "the distance from eye to target",
                one(eye.1.distance(target.1)),
                0.3..=500.0,
            ),
        ];
        check_ranges(files, FILE, ranges)?;
    }
    Ok(shots)
}
