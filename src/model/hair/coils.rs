//! Tightly coiled hair: one clumpy mass, or many short twists.

use glam::{Vec2, Vec3};

use super::lock::{self, Ring, jitter};
use crate::body::curve::{Curve, mix, smoothstep};
use crate::catalog::hair::{Puff, Twists};
use crate::model::hat::Hat;
use crate::model::headgear::patch::{Patch, Point, share};
use crate::model::headgear::{Scalp, direction, spread};

/// The brows, which a fringe stays above.
const BROW_TOP: f32 = 30.0;

fn scatter(seed: usize, first_draw: usize) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| jitter(seed, first_draw + axis)))
}

pub(super) fn puff(puff: &Puff, scalp: &Scalp, hat: Option<&Hat>, spring: f32) -> Patch {
    // Under a hat, all the rows go to the half that shows.
    let (rows, columns) = (scalp.steps(if hat.is_some() { 16 } else { 28 }, 5), 2 * scalp.steps(36, 6));
    let line = Curve::monotone(puff.edge.iter().copied());
    let azimuth = |column: usize| 360.0 * share(column, columns) - 180.0;
    let edge = |column: usize| line.at(azimuth(column).abs()) + 0.5 * scalp.head.features().hairline;
    let rim: Vec<Vec3> =
        (0..columns).map(|column| scalp.place(direction(azimuth(column), edge(column)), 0.0)).collect();
    let clumps =
        spread(puff.clumps).enumerate().map(|(seed, aim)| (aim + 0.05 * scatter(seed, 0)).normalize());
    let clumps: Vec<Vec3> = clumps.collect();

    let patch = Patch::new(rows + 1, columns + 1, |row, column| {
        let top = hat.map_or(90.0, |hat| (hat.band_elevation(azimuth(column)) + 6.0).max(edge(column) + 1.0));
        let rise = share(row, rows).powf(if hat.is_some() { 1.1 } else { 1.35 });
        let aim = direction(azimuth(column), mix(edge(column), top, rise));
        let root = scalp.place(aim, 0.0);
        let from_rim = rim.iter().map(|point| point.distance_squared(root)).fold(f32::MAX, f32::min).sqrt();
        let fullness = 1.0 - (1.0 - (from_rim / puff.rise).min(1.0)).powi(2);
        // Where the ray leaves the ellipsoid.
        let (from, along) = ((root - puff.centre) / puff.radii, aim / puff.radii);
        let (a, b, c) = (along.length_squared(), from.dot(along), from.length_squared() - 1.0);
        let depth = (((b * b - a * c).max(0.0).sqrt() - b) / a).max(6.0);
        let nearest = clumps.iter().map(|clump| clump.dot(aim)).fold(f32::MIN, f32::max);
        let dome = (1.0 - 2.0 * (1.0 - nearest) * puff.clumps as f32 / 5.8).max(0.0);
        let press = |lift: f32| hat.map_or(root + aim * lift, |hat| hat.press(root + aim * lift, spring));
        let smooth = press(depth * fullness - 1.0);
        let bump = puff.bump * (dome - 0.6) * (smooth.distance(root) / 15.0).min(1.0);
        let uv = Vec2::new(share(column, columns), share(row, rows));
        Point {
            position: smooth + aim * bump,
            normal: aim,
            uv,
            openness: (0.62 + 0.38 * dome) * mix(0.75, 1.0, fullness),
        }
    });
    patch.smoothed(0.8)
}

pub(super) fn twists(twists: &Twists, scalp: &Scalp, hat: Option<&Hat>) -> Vec<Patch> {
    let (segments, sides) = (scalp.steps(5, 2), scalp.steps(4, 3));
    // Fewer and fatter in the distance.
    let count = (scalp.steps(twists.roots, 1) * twists.roots).isqrt().min(twists.roots);
    let width = twists.width * share(twists.roots, count).sqrt() * (0.55 + 1.8 / sides as f32);
    let rope = |seed: usize, spine: &mut dyn FnMut(f32) -> (Vec3, Vec3)| {
        // The last segment is short, which blunts the tip.
        let ring = |step: usize| {
            let along = (step as f32 / (segments as f32 - 0.75)).min(1.0);
            let (centre, up) = spine(along);
            let girth = if step == segments { 0.3 } else { 1.0 - 0.18 * along };
            Ring { centre, up, width: width * girth, thickness: 0.0, along }
        };
        lock::rope(&Vec::from_iter((0..=segments).map(ring)), sides, seed)
    };
    let Some(hat) = hat else {
        let roots =
            spread(count).enumerate().map(|(seed, aim)| (seed, (aim + 0.04 * scatter(seed, 0)).normalize()));
        let lowest = twists.lowest.to_radians().sin();
        let roots =
            roots.filter(|&(_, aim)| aim.y > lowest && scalp.hairline.depth(scalp.centre() + aim) > 3.0);
        let grow = |(seed, aim): (usize, Vec3)| {
            let length = mix(twists.length.0, twists.length.1, smoothstep(lowest, lowest + 0.35, aim.y));
            let (root, length) = (scalp.place(aim, -2.0), length * (1.0 + 0.2 * jitter(seed, 3)));
            let heading =
                (aim * Vec3::new(1.0, 0.9, 1.0) + twists.comb + 0.22 * scatter(seed, 4)).normalize_or(aim);
            // One that starts upright has to topple some way.
            let fall = heading.with_y(0.0).normalize_or(Vec3::Z) * heading.y.max(0.0).powi(3) * 0.7 - Vec3::Y;
            rope(seed, &mut |along| {
                let bent = (heading + fall * 0.4 * twists.droop * along).normalize_or(heading);
                (root + bent * length * along, aim + Vec3::new(0.3, 0.5, -0.3))
            })
        };
        return roots.map(grow).collect();
    };
    // Pressed flat, the twists come out below the band and lie down the scalp, in two layers.
    let around = (1100.0 / width) as usize / if scalp.is_far() { 2 } else { 1 };
    let hang = |seed: usize| {
        let azimuth = 360.0 * (seed as f32 + 0.3 * jitter(seed, 0)) / around as f32;
        let top = hat.band_elevation(azimuth) + 6.0;
        let room = if azimuth.to_radians().cos() > 0.55 {
            scalp.place(direction(azimuth, top), 0.0).y - BROW_TOP
        } else {
            f32::MAX
        };
        let length = (twists.under_hat * (1.2 + 0.2 * jitter(seed, 1) - 0.2 * (seed % 2) as f32)).min(room);
        rope(seed, &mut |along| {
            let aim = direction(
                azimuth + 5.0 * jitter(seed, 2) * along,
                top - (along * length / 95.0).to_degrees(),
            );
            (scalp.place(aim, mix(2.0, (0.5 + 0.8 * (seed % 2) as f32) * width, along)), aim)
        })
    };
    (0..around).map(hang).collect()
}
