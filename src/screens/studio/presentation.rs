//! The pose, expression and lighting that someone is shown with, and the studio scene that they make.

use flaneur_people::catalog::Expression;

use crate::content::GameCatalog;
use crate::scene::{Camera, Placed, Scene, Stage};

/// How someone is shown: indices into the poses, the expressions and the lights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Presentation {
    pub pose: usize,
    pub expression: usize,
    pub light: usize,
}

impl Presentation {
    pub fn expression(self, catalog: &GameCatalog) -> Expression {
        let chosen = catalog.expressions.iter().nth(self.expression);
        chosen.map(|(_, expression)| expression).unwrap_or_default()
    }
}

/// One person in the studio.
pub fn studio_scene(
    catalog: &GameCatalog,
    camera: Camera,
    presentation: Presentation,
    person: Placed,
) -> Scene {
    let lighting = catalog
        .studio
        .lights
        .get(presentation.light)
        .map(|&(_, lighting)| lighting)
        .unwrap_or_default();
    Scene {
        lighting,
        ..Scene::new(camera, Stage::Studio, vec![person])
    }
}
