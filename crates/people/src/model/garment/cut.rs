//! From a garment's closed shell to its cloth: refined, cut out, folded, given a rim, and covered.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3A};

use super::cover::Covers;
use super::panel::is_sleeveless;
use super::{FittedGarment, clip, sag_allowance};
use crate::body::{Chain, Resolution};
use crate::catalog::garment::SkirtSwing;
use crate::maths::smoothstep;
use crate::mesher::{self, Shell, tolerance};

/// Turns `shell` into the garment's cloth, in place. `arm` is the outermost arm or sleeve under the garment.
pub(super) fn finish(
    fitted: &FittedGarment,
    shell: &mut Shell,
    arm: Option<&Chain>,
    covers: &Covers,
    theta: f32,
) {
    let Some(thickness) = fitted.shape.thickness else {
        return;
    };
    let resolution = Resolution::for_theta(theta);
    let rounds = if resolution == Resolution::Far { 1 } else { 3 };
    shell.discard(|point, chain| {
        fitted
            .mask(chain, point)
            .min(covers.keep_margin(point, chain))
    });
    *shell = mesher::refine_and_repair(std::mem::take(shell), &fitted.field, theta);
    if fitted.will_hang.contains(&true) {
        clip::shorten_edges(shell, |ends, chain| length_for_hanging(fitted, ends, chain));
    }
    clip::to_mask(
        shell,
        |point, chain| fitted.mask(chain, point),
        0.5 + 700.0 * tolerance(theta),
        rounds,
    );
    if let Some(arm) = arm.filter(|_| is_sleeveless(&fitted.template.panels)) {
        shell.clip(|point, _| {
            arm.sample(point, 0.03)
                .map_or(0.03, |(sample, _)| sample.distance.min(0.03))
        });
    }
    if !fitted.field.is_half() {
        shell.clip_at_midplane();
    }
    let owners = shell.point_owners();
    for (point, chain) in shell.points.iter_mut().zip(owners) {
        let is_limb = !fitted.field.chains[usize::from(chain)].layout.symmetric;
        let fold = if resolution == Resolution::Near && is_limb {
            fold(fitted, chain.into(), point.position)
        } else {
            0.0
        };
        point.position = (point.position + point.normal * (sag_allowance(theta) + fold))
            .max(Vec3A::new(0.0, 0.0, f32::MIN));
    }
    if resolution != Resolution::Far {
        shell.solidify(thickness / 1000.0 + sag_allowance(theta));
    }
    covers.apply(shell);
    if fitted.field.is_half() && fitted.worn.pattern.is_some() {
        clip::split_side_seam(shell);
    }
}

/// An edge's length, as a share of the longest that can follow the folds of hung cloth.
fn length_for_hanging(fitted: &FittedGarment, [from, to]: [Vec3A; 2], chain: usize) -> f32 {
    /// Metres, round and down.
    const RIDING: [f32; 2] = [0.05, 0.055];
    const SKIRT: [f32; 2] = [0.024, 0.085];
    let panel = fitted.panels[chain];
    let frame = &fitted.field.chains[chain].layout.frame;
    let swings = fitted.template.panels[panel].swing != SkirtSwing::Never
        && frame.locate(from.min(to)).y < 900.0;
    let [round, down] = if swings { SKIRT } else { RIDING };
    let local = frame.axes.transpose() * (to - from);
    f32::from(fitted.will_hang[panel]) * (local / Vec3A::new(round, down, round)).length()
}

/// Metres by which painted folds push a point of a limb out, so that they show in the silhouette too.
fn fold(fitted: &FittedGarment, chain: usize, point: Vec3A) -> f32 {
    let place = fitted.place(chain, point);
    let grid = &fitted.field.chains[chain].layout.grid;
    let height = fitted.template.folds[fitted.panels[chain]][0]
        .height(place * Vec2::new(TAU * grid.radius, 1.0));
    0.0007
        * height.max(0.0)
        * smoothstep(grid.core.1, grid.core.1 - 40.0, place.y)
        * smoothstep(0.0, 0.03, point.x)
}
