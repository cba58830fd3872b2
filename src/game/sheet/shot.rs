//! One picture of a contact sheet: who is in it, and how they are posed and framed.

use flaneur_people::catalog::Expression;
use flaneur_people::character::Character;
use flaneur_people::internal::Version;
use flaneur_people::motion::Pose;
use flaneur_people::tools::inspect::Furniture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Framing {
    Standing,
    Striding,
    /// With room for outstretched arms.
    Reaching,
    Portrait,
}

pub(super) struct Shot {
    pub label: String,
    pub character: Character,
    pub framing: Framing,
    /// Degrees from facing the camera, toward showing their left side.
    pub turn: f32,
    pub options: ShotOptions,
}

/// How one picture differs from the default: a dressed person, standing at ease.
#[derive(Clone, Debug)]
pub(super) struct ShotOptions {
    pub version: Version,
    /// Overrides the sheet's θ, and draws the picture as a wireframe.
    pub theta: Option<f32>,
    pub pose: Option<Pose>,
    pub correctives: bool,
    /// The height that the camera looks at and the height of the frame, in metres.
    pub frame: Option<(f32, f32)>,
    /// The height of a portrait that is of the face alone, in metres.
    pub close: Option<f32>,
    pub expression: Expression,
    pub furniture: Option<Furniture>,
}

impl ShotOptions {
    pub(super) const NONE: Self = Self {
        version: Version::Clothes,
        theta: None,
        pose: None,
        correctives: true,
        frame: None,
        close: None,
        expression: Expression::NEUTRAL,
        furniture: None,
    };
}

/// Lays shots out in rows of `columns`. The last row may be shorter.
pub(super) fn in_rows(shots: Vec<Shot>, columns: usize) -> Vec<Vec<Shot>> {
    let mut shots = shots.into_iter().peekable();
    std::iter::from_fn(|| {
        shots
            .peek()
            .is_some()
            .then(|| shots.by_ref().take(columns).collect())
    })
    .collect()
}
