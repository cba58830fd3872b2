//! Wires, lenses and blocks on the landmarks of one head.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3};

use super::patch::{self, Patch, Point, share};
use super::{Bust, Scalp, direction};
use crate::catalog::hat::Dye;
use crate::catalog::piece::{Clamp, Finish, Landmark, Piece, Place};
use crate::maths::{Curve, mix, smoothstep};
use crate::model::hat::Hat;
use crate::model::{Cloth, Material, Surface};

/// Pieces thinner than this are left out in the distance. Millimetres.
const SLIGHT: f32 = 4.0;

/// One wearer, for pieces.
pub(in crate::model) struct Fitting<'a> {
    pub scalp: &'a Scalp<'a>,
    pub bust: &'a Bust,
    pub hat: Option<&'a Hat<'a>>,
}

impl Fitting<'_> {
    /// A surface for each dye and finish.
    pub fn surfaces(&self, pieces: &[Piece], dyes: [Vec3; 3]) -> Vec<Surface> {
        let mut groups: BTreeMap<(Finish, Dye), Vec<Patch>> = BTreeMap::new();
        for piece in pieces {
            let shows = !self.scalp.is_far() || piece.size.x > SLIGHT;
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
                        .entry((Finish::Lens, dye))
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
        let surface = |((finish, dye), patches): ((Finish, Dye), Vec<Patch>)| {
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

fn finished(finish: Finish, dye: Vec3) -> Cloth {
    let (sheen, gloss, grain, tone) = match finish {
        Finish::Cloth => (0.5, 0.0, 0.4, 1.0),
        Finish::Plastic => (0.0, 0.7, 0.0, 1.0),
        Finish::Metal => (0.0, 1.0, 0.0, 1.0),
        Finish::Lens => (0.0, 1.0, 0.0, 0.25),
    };
    let metal = match finish {
        Finish::Metal => 1.0,
        Finish::Lens => 0.4,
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

/// Points along a spline through places. A closed one ends where it starts.
pub(in crate::model) fn smooth_line(places: &[Vec3], closed: bool, scalp: &Scalp) -> Vec<Vec3> {
    // A loop runs on past both of its ends, so that they meet smoothly.
    let count = places.len();
    let extra = if closed { 3 } else { 0 };
    let spans = count - usize::from(!closed);
    let mut knots = vec![(0.0, places[(count * 3 - extra) % count])];
    for index in 1..=spans + 2 * extra {
        let (reached, before) = knots[index - 1];
        let place = places[(index + count * 3 - extra) % count];
        knots.push((reached + before.distance(place).sqrt() + 0.01, place));
    }
    let curve = Curve::natural(knots.iter().copied());
    let steps = scalp.steps(3 * spans, spans.min(6)).min(64);
    let start = knots[extra].0;
    let end = knots[extra + spans].0;
    let mut line: Vec<Vec3> = (0..=steps)
        .map(|step| curve.at(mix(start, end, share(step, steps))))
        .collect();
    line[steps] = if closed { line[0] } else { line[steps] };
    line
}

/// A tube of elliptical section, whose open ends are shut.
pub(in crate::model) fn wire(line: &[Vec3], size: Vec2, swell: &[f32], scalp: &Scalp) -> Patch {
    let last = line.len() - 1;
    let sides = scalp.steps(if size.x > 3.0 { 8 } else { 5 }, 4);
    let ends = usize::from(line[0] != line[last]);
    let swell = (swell.len() > 1).then(|| Curve::even(swell.iter().copied()));
    Patch::new(line.len() + 2 * ends, sides + 1, |row, column| {
        let index = row.saturating_sub(ends).min(last);
        let (before, after) = match ends {
            0 => ((index + last - 1) % last, index % last + 1),
            _ => (index.saturating_sub(1), (index + 1).min(last)),
        };
        let heading = (line[after] - line[before]).normalize_or(Vec3::Y);
        let side = heading
            .cross(line[index] - scalp.centre())
            .normalize_or(heading.any_orthonormal_vector());
        let out = side.cross(heading);
        let (across, above) = (TAU * share(column, sides)).sin_cos();
        let size = size
            * swell
                .as_ref()
                .map_or(1.0, |swell| swell.at(share(index, last)).max(0.02));
        let (offset, normal) = match row.abs_diff(index + ends) {
            0 => (
                side * across * size.x + out * above * size.y,
                side * across * size.y + out * above * size.x,
            ),
            _ => [heading * if row == 0 { -0.6 } else { 0.6 } * size.min_element(); 2].into(),
        };
        Point {
            position: line[index] + offset,
            normal,
            uv: Vec2::new(share(index, last), 0.1 * share(column, sides)),
            openness: 1.0,
        }
    })
}

/// A shallow dome inside a loop.
fn lens(line: &[Vec3]) -> Patch {
    let centre = line[1..].iter().sum::<Vec3>() / (line.len() - 1) as f32;
    Patch::new(3, line.len(), |row, column| {
        let reach = share(row, 2);
        let edge = line[column] - centre;
        let position = centre + edge * reach + 2.0 * (1.0 - reach * reach) * Vec3::Z;
        let normal = Vec3::Z + (edge * reach + Vec3::X * centre.x * 0.5) / 55.0;
        Point {
            position,
            normal,
            uv: Vec2::new(share(column, line.len()), reach),
            openness: 1.0,
        }
    })
}

/// A superellipsoid with its poles along x, which is round about them.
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
pub(super) fn part(clamp: Clamp, scalp: &Scalp, point: Vec3) -> Vec3 {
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
