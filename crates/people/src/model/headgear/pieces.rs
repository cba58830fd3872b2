//! The pieces of glasses, earrings, headphones and hat trimmings: wires, lenses and blocks, placed from the
//! landmarks of one head.

use std::collections::BTreeMap;

use glam::{Mat3, Vec2, Vec3};

use crate::catalog::hat::Dye;
use crate::catalog::piece::{Clamp, Landmark, Piece, PieceMaterial, Place};
use crate::maths::{mix, smoothstep};
use crate::model::hat::FittedHat;
use crate::model::head::patch::{self, Patch, PatchPoint, share};
use crate::model::head::{Bust, Scalp, direction, smooth_line, wire};
use crate::model::{Cloth, Material, Surface};

/// Pieces thinner than this are left out in the distance. Millimetres.
const THINNEST_WHEN_FAR: f32 = 4.0;

/// Builds pieces on one wearer.
pub(super) struct PieceBuilder<'a> {
    pub scalp: &'a Scalp<'a>,
    pub bust: &'a Bust,
    pub hat: Option<&'a FittedHat<'a>>,
}

impl PieceBuilder<'_> {
    /// A surface for each dye and finish.
    pub fn surfaces(&self, pieces: &[Piece], dyes: [Vec3; 3]) -> Vec<Surface> {
        let mut groups: BTreeMap<(PieceMaterial, Dye), Vec<Patch>> = BTreeMap::new();
        for piece in pieces {
            let shows = !self.scalp.is_far() || piece.size.x > THINNEST_WHEN_FAR;
            for sign in [1.0, -1.0]
                .into_iter()
                .take(1 + usize::from(piece.mirrored))
            {
                let mirror = Vec3::new(sign, 1.0, 1.0);
                let places: Vec<Vec3> = piece
                    .at
                    .iter()
                    .map(|&place| self.find(place) * mirror)
                    .collect();
                let line = if places.len() > 1 {
                    smooth_line(&places, piece.closed, self.scalp)
                } else {
                    places
                };
                if let Some(dye) = piece.lens {
                    groups
                        .entry((PieceMaterial::Lens, dye))
                        .or_default()
                        .push(lens(&line));
                }
                groups
                    .entry((piece.finish, piece.dye))
                    .or_default()
                    .extend(shows.then(|| match line[..] {
                        [centre] => block(piece, centre, mirror, self.scalp),
                        _ => wire(&line, piece.size.truncate(), &piece.swell, self.scalp),
                    }));
            }
        }
        let surface = |((finish, dye), patches): ((PieceMaterial, Dye), Vec<Patch>)| {
            Surface::new(
                patch::mesh(&patches, self.scalp.frame, |_| false),
                Material::Cloth(finished(finish, dyes[dye as usize])),
            )
        };
        groups
            .into_iter()
            .map(surface)
            .filter(|surface| !surface.mesh.triangles.is_empty())
            .collect()
    }

    /// The point that a landmark and its offset stand for.
    fn find(&self, (landmark, x, y, z): Place) -> Vec3 {
        let scalp = self.scalp;
        let head = self.scalp.head;
        let level = head.features().eye_height;
        let ear = head.ear();
        let beside =
            |y: f32, z: f32| Vec3::new(head.cast(Vec3::new(0.0, y, z), Vec3::X, false), y, z);
        let front = || {
            let ahead = |x: f32, y: f32| head.cast(Vec3::new(x, y, 0.0), Vec3::Z, true);
            ahead(0.0, 3.0)
                .max(ahead(20.0, 16.0))
                .max(ahead(12.0, -12.0))
        };
        let from = match landmark {
            Landmark::Eye => Vec3::new(head.features().eye_spacing, level, front()),
            Landmark::Bridge => Vec3::new(0.0, level, front()),
            Landmark::Temple => beside(10.0, 30.0).with_y(level).with_z(front()),
            Landmark::EarTop => beside(ear.top.y, ear.top.z),
            Landmark::Ear => beside(ear.centre.y, ear.centre.z),
            Landmark::Lobe => ear.lobe,
            Landmark::Chin => Vec3::new(0.0, 1000.0 * head.chin(), 55.0),
            Landmark::Scalp => return scalp.place(direction(x, y), z),
            Landmark::Crown => return self.hat.map_or(Vec3::ZERO, |hat| hat.over_crown(x, y, z)),
            Landmark::Shoulders => return self.bust.clear(Vec3::new(x, -165.0, z), y),
        };
        from + Vec3::new(x, y, z)
    }
}

/// The material of a piece.
fn finished(finish: PieceMaterial, dye: Vec3) -> Cloth {
    let (sheen, gloss, grain, tone) = match finish {
        PieceMaterial::Cloth => (0.5, 0.0, 0.4, 1.0),
        PieceMaterial::Plastic => (0.0, 0.7, 0.0, 1.0),
        PieceMaterial::Metal => (0.0, 1.0, 0.0, 1.0),
        PieceMaterial::Lens => (0.0, 1.0, 0.0, 0.25),
    };
    let metal = match finish {
        PieceMaterial::Metal => 1.0,
        PieceMaterial::Lens => 0.4,
        _ => 0.0,
    };
    Cloth {
        sheen,
        gloss,
        grain,
        metal,
        ..Cloth::plain([dye * tone; 3])
    }
}

/// A shallow dome inside a loop.
fn lens(line: &[Vec3]) -> Patch {
    let centre = line[1..].iter().sum::<Vec3>() / (line.len() - 1) as f32;
    Patch::new(3, line.len(), |row, column| {
        let reach = share(row, 2);
        let edge = line[column] - centre;
        let position = centre + edge * reach + 2.0 * (1.0 - reach * reach) * Vec3::Z;
        let normal = Vec3::Z + (edge * reach + Vec3::X * centre.x * 0.5) / 55.0;
        PatchPoint {
            position,
            normal,
            uv: Vec2::new(share(column, line.len()), reach),
            openness: 1.0,
        }
    })
}

/// A superellipsoid of revolution about the x axis.
fn block(piece: &Piece, centre: Vec3, mirror: Vec3, scalp: &Scalp) -> Patch {
    let turn = Mat3::from_rotation_z(piece.turn.y.to_radians())
        * Mat3::from_rotation_y(piece.turn.x.to_radians());
    let columns = scalp.steps(
        if piece.size.max_element() > 10.0 {
            18
        } else {
            8
        },
        5,
    );
    let mut ball = Patch::ball(
        Vec3::ZERO,
        [Vec3::Y, Vec3::Z, Vec3::X],
        columns,
        Vec2::splat(0.5),
    );
    for point in &mut ball.points {
        let unit = point.position;
        let flat = Vec2::new(unit.x, unit.with_x(0.0).length());
        let grown = mix(
            1.0,
            (flat.x.powi(6) + flat.y.powi(6)).powf(-1.0 / 6.0),
            piece.squareness,
        );
        point.position = centre + turn * (unit * grown * piece.size) * mirror;
        point.normal = turn * (unit / piece.size) * mirror;
    }
    ball.smoothed(piece.squareness)
}

/// Presses a point of hair into the groove under a band.
pub(super) fn press_under_band(clamp: Clamp, scalp: &Scalp, point: Vec3) -> Vec3 {
    let breadth = mix(
        clamp.breadth.0,
        clamp.breadth.1,
        smoothstep(45.0, 10.0, point.y),
    );
    let inside = smoothstep(breadth + 35.0, breadth, (point.z + 3.0).abs())
        * smoothstep(-95.0, -55.0, point.y);
    if inside > 0.0 {
        point.lerp(scalp.flattened(point, |_| clamp.room), inside)
    } else {
        point
    }
}
