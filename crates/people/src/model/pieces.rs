//! Pieces as meshes: wires, lenses, blocks, boxes, turned solids and modders' own. Millimetres.

mod imported;

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Mat3, Quat, Vec2, Vec3};

use super::head::patch::{Patch, PatchPoint, share};
use super::head::{Detail, smooth_line, wire};
use super::{Cloth, Material, Mesh, Surface};
use crate::catalog::hat::Dye;
use crate::catalog::piece::{Piece, PieceMaterial, Place};
use crate::catalog::{Shapes, Side};
use crate::maths::mix;

/// Wires and blocks thinner than this are left out in the distance.
const THINNEST_WHEN_FAR: f32 = 4.0;
/// An outline has a hard edge where the cosine of its turn is under this.
const SHARP: f32 = 0.6;

/// What pieces are fixed to.
pub(super) trait Site {
    fn detail(&self) -> Detail;

    /// The point that a landmark and its offset stand for.
    fn find(&self, place: Place) -> Vec3;

    /// The point that wires lie flat against.
    fn centre(&self) -> Vec3;

    /// The axes that a modder's mesh is laid along.
    fn axes(&self) -> Mat3 {
        Mat3::IDENTITY
    }

    /// A point of a modder's mesh, moved out of whatever it must not be inside.
    fn cleared(&self, point: Vec3) -> Vec3 {
        point
    }

    /// Adds a patch of `piece` to a mesh in the rest pose. `side` is the right for a mirror image.
    fn append(&self, patch: Patch, piece: &Piece, side: Side, mesh: &mut Mesh);
}

/// A surface for each dye and finish, and then for each material of each mesh.
pub(super) fn surfaces(
    shapes: &Shapes,
    site: &impl Site,
    pieces: &[Piece],
    dyes: [Vec3; 3],
) -> Vec<Surface> {
    let mut groups: BTreeMap<(PieceMaterial, Dye), Mesh> = BTreeMap::new();
    let mut own = Vec::new();
    for piece in pieces {
        if let Some(file) = &piece.mesh {
            for (cloth, patch) in imported::patches(shapes, file, site, piece, dyes) {
                let mut mesh = Mesh::default();
                append_copies(site, piece, &patch, &mut mesh);
                own.push((cloth, mesh));
            }
        } else {
            for (material, patch) in patches(site, piece) {
                append_copies(site, piece, &patch, groups.entry(material).or_default());
            }
        }
    }
    let dyed = groups
        .into_iter()
        .map(|((finish, dye), mesh)| (finished(finish, dyes[dye as usize]), mesh));
    let shown = dyed
        .chain(own)
        .filter(|(_, mesh)| !mesh.triangles.is_empty());
    shown
        .map(|(cloth, mesh)| Surface::new(mesh, Material::Cloth(cloth)))
        .collect()
}

fn append_copies(site: &impl Site, piece: &Piece, patch: &Patch, mesh: &mut Mesh) {
    let hub = site.find((piece.at[0].0, 0.0, 0.0, 0.0));
    for side in Side::BOTH.into_iter().take(1 + usize::from(piece.mirrored)) {
        for copy in 0..piece.copies {
            let turn = Quat::from_rotation_x(TAU * share(copy, piece.copies));
            let mut patch = patch.clone();
            for point in &mut patch.points {
                point.position = side.mirrored_point(hub + turn * (point.position - hub));
                point.normal = side.mirrored_point(turn * point.normal);
            }
            site.append(patch, piece, side, mesh);
        }
    }
}

fn places(site: &impl Site, piece: &Piece) -> Vec<Vec3> {
    let own = piece.at.iter().map(|&place| site.find(place));
    let mirrored = own
        .clone()
        .rev()
        .filter(|_| piece.across)
        .map(|place| place.with_x(-place.x));
    own.chain(mirrored).collect()
}

/// One copy of a piece, and of any lens in it.
fn patches(site: &impl Site, piece: &Piece) -> Vec<((PieceMaterial, Dye), Patch)> {
    let detail = site.detail();
    let places = places(site, piece);
    let own = (piece.finish, piece.dye);
    let shows = !detail.is_far() || piece.size.x > THINNEST_WHEN_FAR;
    match (&places[..], piece.rounding) {
        (_, Some(radius)) => vec![(own, rounded_box(piece, &places, radius, detail))],
        _ if !piece.outline.is_empty() => vec![(own, turned(piece, places[0], detail))],
        (&[centre], _) => Vec::from_iter(shows.then(|| (own, block(piece, centre, detail)))),
        _ => {
            let line = smooth_line(&places, piece.closed, detail);
            let lens = piece
                .lens
                .map(|dye| ((PieceMaterial::Lens, dye), lens(&line)));
            let wire = shows.then(|| {
                (
                    own,
                    wire(
                        &line,
                        piece.size.truncate(),
                        &piece.swell,
                        site.centre(),
                        detail,
                    ),
                )
            });
            lens.into_iter().chain(wire).collect()
        }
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

fn orientation(piece: &Piece) -> Mat3 {
    Mat3::from_rotation_z(piece.turn.y.to_radians())
        * Mat3::from_rotation_y(piece.turn.x.to_radians())
}

/// A superellipsoid of revolution about the x axis.
fn block(piece: &Piece, centre: Vec3, detail: Detail) -> Patch {
    let turn = orientation(piece);
    let columns = detail.steps(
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
        point.position = centre + turn * (unit * grown * piece.size);
        point.normal = turn * (unit / piece.size);
    }
    ball.smoothed(piece.squareness)
}

/// A ball of `radius`, cut into eighths that are moved to the box's corners.
fn rounded_box(piece: &Piece, places: &[Vec3], radius: f32, detail: Detail) -> Patch {
    let low = places.iter().copied().fold(Vec3::MAX, Vec3::min);
    let high = places.iter().copied().fold(Vec3::MIN, Vec3::max);
    let half = 0.5 * (high - low) + piece.size;
    let radius = radius.min(half.min_element());
    let turn = orientation(piece);
    let steps = detail.steps(if radius > 6.0 { 3 } else { 1 }, 1);
    // The angle of a point on an arc of quarter turns, and that of the middle of its quarter.
    let quarter = |index: usize| {
        let start = (index / (steps + 1)) as f32;
        [share(index % (steps + 1), steps), 0.5].map(|share| FRAC_PI_2 * (start + share))
    };
    let aim = |down: f32, round: f32| {
        Vec3::new(
            down.cos(),
            down.sin() * round.cos(),
            down.sin() * round.sin(),
        )
    };
    let rows = 2 * (steps + 1);
    Patch::new(rows + 2, 4 * (steps + 1) + 1, |row, column| {
        let [down, round] = [row.clamp(1, rows) - 1, column].map(quarter);
        let normal = aim(down[0], round[0]);
        let mut corner = aim(down[1], round[1]).signum();
        if row == 0 || row > rows {
            corner *= Vec3::X;
        }
        let offset = corner * (half - radius) + radius * normal;
        PatchPoint {
            position: low.midpoint(high) + turn * offset,
            normal: turn * normal,
            uv: Vec2::new(offset.y + offset.x, offset.z + offset.x) / 600.0,
            openness: 1.0,
        }
    })
}

/// The outline, swept round the x axis.
fn turned(piece: &Piece, centre: Vec3, detail: Detail) -> Patch {
    let outline = &piece.outline;
    let mut rings: Vec<(Vec2, Vec2)> = Vec::new();
    for edge in outline.windows(2) {
        let normal = (edge[1] - edge[0]).perp().normalize_or_zero();
        match rings
            .last_mut()
            .filter(|(_, last)| last.dot(normal) > SHARP)
        {
            Some((_, last)) => *last += normal,
            None => rings.push((edge[0], normal)),
        }
        rings.push((edge[1], normal));
    }
    let widest = outline.iter().map(|point| point.y).fold(0.0, f32::max);
    let round = || {
        detail.steps(
            (2.4 * widest.sqrt()) as usize,
            if widest > 150.0 { 14 } else { 5 },
        )
    };
    let sides = piece.sides.unwrap_or_else(round);
    // A flat side has both of its edges to itself.
    let each = 1 + usize::from(piece.sides.is_some());
    let turn = orientation(piece);
    Patch::new(rings.len(), each * sides + 1, |row, column| {
        let (point, normal) = rings[row];
        let corner = column.div_ceil(each) as f32;
        let facing = if each == 1 {
            corner
        } else {
            (column / 2) as f32 + 0.5
        };
        let swept = |flat: Vec2, side: f32| {
            turn * (Quat::from_rotation_x(TAU * side / sides as f32) * flat.extend(0.0))
        };
        PatchPoint {
            position: centre + swept(point, corner),
            normal: swept(normal, facing),
            uv: Vec2::new(point.x + point.y, corner / sides as f32 * TAU * widest) / 600.0,
            openness: 1.0,
        }
    })
}
