//! An upper estimate of the triangles in a style at the finest detail, from its numbers alone. It follows the
//! rules of `model::hair`, whose tests hold every built-in style under it. Lengths are millimetres.

use std::f32::consts::PI;

use glam::Vec3;

use super::{
    CombSheet, Gathered, HairLibrary, HairShape, Lock, LockLayer, LockSection, Mass, Tie, Tufts,
};
use crate::maths::Portable;

/// How many more steps everything takes at the finest detail than at θ = π/16.
const FINEST_FACTOR: f32 = 1.46;
/// The radius of a large scalp.
const SCALP_RADIUS: f32 = 100.0;
/// The most triangles in a mass, a ball of hair, or the backing of a layer.
const MASS_TRIANGLES: f32 = 10_500.0;
const BALL_TRIANGLES: f32 = 2_500.0;
const BACKING_TRIANGLES: f32 = 1_500.0;

impl HairShape {
    /// The library must have every comb that the style names.
    pub(crate) fn most_triangles(&self, library: &HairLibrary) -> usize {
        let on_comb = |layer: &LockLayer| {
            library.combs[&layer.comb]
                .iter()
                .map(|sheet| of_sheet(layer, sheet))
                .sum::<f32>()
        };
        let layers: f32 = self.layers.iter().map(on_comb).sum();
        let tufts: f32 = self.tufts.iter().map(of_tufts).sum();
        let ties: f32 = self.ties.iter().map(of_tie).sum();
        let shells = |mass: &Mass| if mass.halo > 0.0 { 2.4 } else { 1.0 };
        (MASS_TRIANGLES * self.masses.iter().map(shells).sum::<f32>() + layers + tufts + ties)
            as usize
    }
}

fn of_lock(lock: &Lock, length: f32) -> f32 {
    /// What bends and the two ends add.
    const SPARE_RINGS: f32 = 6.0;
    let turns = |(size, period): (f32, f32)| if size > 0.0 { period.recip() } else { 0.0 };
    let is_plait = lock.form == LockSection::Plait;
    let plaiting = if is_plait { 5.3 / lock.width } else { 0.0 };
    let winding = (7.0 * turns(lock.wave))
        .max(lock.rings_a_turn() * turns(lock.coil))
        .max(plaiting);
    let rings =
        (FINEST_FACTOR * (length / 70.0 + SPARE_RINGS).max(length * winding + 2.0)).min(96.0);
    let sides = match FINEST_FACTOR * lock.width * if is_plait { 0.5 } else { 1.0 } {
        ..=19.0 if lock.form == LockSection::Flat && lock.coil.0 > 0.0 => 2.0,
        _ if lock.form == LockSection::Flat && lock.coil.0 > 0.0 => 4.0,
        _ if lock.form == LockSection::Flat => 4.0 + 0.7 * lock.strays,
        ..=10.5 => 3.0,
        ..=24.0 => 5.0,
        _ => 7.0,
    };
    2.0 * rings * sides * if is_plait { 3.0 } else { 1.0 }
}

fn of_sheet(layer: &LockLayer, sheet: &CombSheet) -> f32 {
    let place = |&Vec3 {
                     x: azimuth,
                     y: elevation,
                     z: lift,
                 }: &Vec3| {
        let drop = if sheet.hangs { elevation.min(0.0) } else { 0.0 };
        let (left, ahead) = azimuth.to_radians().sine_cosine();
        let (up, level) = (elevation - drop).to_radians().sine_cosine();
        Vec3::new(left * level, up, ahead * level) * (SCALP_RADIUS + layer.volume * lift.max(0.0))
            + drop * Vec3::Y
    };
    let along = |points: &[Vec3]| {
        points
            .windows(2)
            .map(|pair| place(&pair[0]).distance(place(&pair[1])))
            .sum::<f32>()
    };
    let across = |index: usize| {
        along(
            &sheet
                .guides
                .iter()
                .map(|guide| guide[index])
                .collect::<Vec<_>>(),
        )
    };
    let breadth = (0..sheet.guides[0].len()).map(across).fold(0.0, f32::max);
    let to_tie = if layer.tied { 2.0 * SCALP_RADIUS } else { 0.0 };
    let length = sheet
        .guides
        .iter()
        .map(|guide| along(guide))
        .fold(0.0, f32::max)
        + to_tie;

    let (tiers, _, reach) = layer.tiers;
    let locks = tiers as f32 * (breadth * layer.overlap / layer.lock.width + 2.0).min(40.0);
    let each = of_lock(&layer.lock, length * reach.min(layer.span.1 - layer.span.0));
    (locks * each + BACKING_TRIANGLES) * if sheet.mirrored { 2.0 } else { 1.0 }
}

fn of_tufts(tufts: &Tufts) -> f32 {
    /// The share of a whole sphere that hair may grow on.
    const SCALP: f32 = 0.5;
    let spacing = tufts.spacing * if tufts.spills { 0.72 } else { 1.0 };
    SCALP
        * 4.0
        * PI
        * (SCALP_RADIUS / spacing).whole_power(2)
        * of_lock(&tufts.lock, 1.2 * tufts.length.max_element())
}

fn of_tie(tie: &Tie) -> f32 {
    let locks = match tie.into {
        Gathered::Puff { .. } => 2.0 * BALL_TRIANGLES,
        Gathered::Bun {
            radius,
            squash,
            locks,
            turn,
        } => {
            // Each radian that a lock winds through adds rings, as 200 mm of length would.
            locks as f32
                * of_lock(
                    &tie.lock,
                    radius * squash.max(1.0) * 3.0 + (radius + 200.0) * turn.abs(),
                )
        }
        Gathered::Tail {
            length,
            radius,
            locks,
            turn,
            ..
        } => locks as f32 * of_lock(&tie.lock, length + (radius + 200.0) * turn.abs()),
    };
    (locks + BALL_TRIANGLES) * if tie.mirrored { 2.0 } else { 1.0 }
}
