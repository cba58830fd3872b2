//! The surface that the workshop's painter paints on: a whole garment before it is cut, or the skin.

use glam::{Vec2, Vec3A};

use super::{FittedOutfit, TrunkWarp};
use crate::body::{Chain, Field, Polar};
use crate::catalog::Catalog;
use crate::character::WornShape;
use crate::mesher::{self, MeshError, Shell};

/// The left half of one person's skin or garment, at rest.
pub(crate) struct UncutSurface {
    field: Field,
    warp: TrunkWarp,
    shell: Shell,
}

impl UncutSurface {
    pub fn of_skin(field: Field, theta: f32) -> Result<Self, MeshError> {
        Ok(Self {
            shell: mesher::shell(&field, theta)?,
            warp: TrunkWarp::NONE,
            field,
        })
    }

    /// The outermost garment among `worn`, if any fits.
    pub fn of_garment(
        catalog: &Catalog,
        worn: &[WornShape],
        body: &Field,
        theta: f32,
    ) -> Option<Self> {
        let (fitted, shell) = FittedOutfit::fit(catalog, worn, body, theta, false)
            .layers
            .pop()?;
        Some(Self {
            shell: mesher::refine_and_repair(shell, &fitted.field, theta),
            field: fitted.field,
            warp: fitted.warp,
        })
    }

    pub fn chain(&self, name: &str) -> Option<&Chain> {
        self.field.chain(name)
    }

    /// The point that shows a place in a chain's picture, given as a share of it; and that place's v.
    pub fn point(&self, chain: &Chain, share: Vec2) -> (Vec3A, f32) {
        let grid = &chain.layout.grid;
        let v = grid.v_at(grid.row_at_progress(share.y));
        let place = self.warp.to_wearer(&chain.layout, Vec2::new(share.x, v));
        (
            chain.surface(Polar {
                u: place.x,
                row: grid.row_at(place.y),
            }),
            v,
        )
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3A; 3]> {
        self.shell
            .triangles
            .iter()
            .map(|corners| corners.map(|corner| self.shell.points[corner as usize].position))
    }
}
