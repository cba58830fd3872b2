//! Paints a Dob map: the texture of strands whose channels [`Hair::dob`] describes. It tiles both ways.
//!
//! Straight strands are a row of [`LOCK_SLOTS`] locks side by side, so a sheet that spans several is painted
//! as that many. For twists and plaits, u goes once round the rope.

use std::f32::consts::PI;

use glam::{IVec2, Vec2};
use image::{Rgba, RgbaImage};

use super::Hair;
use crate::catalog::hair::{StrandLayout, Strands};
use crate::maths::hash;
use crate::maths::{mix, smoothstep};

/// How many differently streaked locks a map of straight strands holds.
pub(crate) const LOCK_SLOTS: usize = 8;

/// Value noise from −0.5 to 0.5 that repeats with each unit of `place`, in which it has `cells`.
fn tiled_noise(place: Vec2, cells: IVec2, seed: i32) -> f32 {
    let place = place * cells.as_vec2();
    let corner = place.floor().as_ivec2();
    let share = place - place.floor();
    let first = corner.rem_euclid(cells);
    let wrapped = [
        first,
        IVec2::select((first + 1).cmpeq(cells), IVec2::ZERO, first + 1),
    ];
    let value = |x: usize, y: usize| hash(wrapped[x].x + 2053 * wrapped[y].y + 700_001 * seed);
    let row = |y: usize| mix(value(0, y), value(1, y), smoothstep(0.0, 1.0, share.x));
    mix(row(0), row(1), smoothstep(0.0, 1.0, share.y)) - 0.5
}

/// A place across and along the strands, the height of the lock or the ply there, and that lock's own tone.
fn strand_layout(weave: StrandLayout, Vec2 { x: u, y: v }: Vec2) -> (Vec2, f32, f32) {
    let dome = |across: f32| (PI * across.rem_euclid(1.0)).sin().max(0.0).sqrt();
    match weave {
        StrandLayout::Straight => {
            let lock = u * LOCK_SLOTS as f32;
            (Vec2::new(u, v), dome(lock), hash(lock as i32 + 40) - 0.5)
        }
        StrandLayout::Twisted => (Vec2::new(u + v, v), dome(2.0 * (u + v)), 0.0),
        StrandLayout::Plaited => {
            // Chevrons down the back and the front, whose two halves are out of step.
            let across = 2.0 * (2.0 * u).fract() - 1.0;
            let lobe = v - 0.9 * across.abs() + 0.25 * across.signum();
            (
                Vec2::new(lobe, u),
                dome(lobe) * mix(0.35, 1.0, smoothstep(0.0, 0.3, across.abs())),
                0.0,
            )
        }
        StrandLayout::Rippled => (
            Vec2::new(u, v),
            dome(v + 0.22 * (4.0 * PI * u).sin() + 0.1 * (10.0 * PI * u).sin()),
            0.0,
        ),
        StrandLayout::Spiralled => (Vec2::new(v - u, u), dome(v - u), 0.0),
        StrandLayout::Coiled => (Vec2::new(u, v), 1.0, 0.0),
    }
}

/// A small, tilted ring of hair. Lengths are in cells of the map.
struct Ring {
    /// From its cell's corner.
    centre: Vec2,
    radius: f32,
    height: f32,
    /// The direction in which it rises.
    tilt: Vec2,
}

/// A few rings in each cell of a square map that tiles.
struct Rings {
    cells: i32,
    by_cell: Vec<[Ring; Self::LAYERS]>,
}

impl Rings {
    const LAYERS: usize = 3;
    const HALF_WIDTH: f32 = 0.15;

    fn new(cells: i32) -> Self {
        let ring = |cell: i32, layer: usize| {
            let number = (cell % cells + 257 * (cell / cells)) * Self::LAYERS as i32 + layer as i32;
            let draw = |which: i32| hash(5 * number + which);
            Ring {
                centre: Vec2::new(draw(0), draw(1)),
                radius: mix(0.34, 0.62, draw(2)),
                height: 0.25 + 0.4 * draw(4),
                tilt: Vec2::from_angle(2.0 * PI * draw(3)),
            }
        };
        let by_cell = (0..cells * cells)
            .map(|cell| std::array::from_fn(|layer| ring(cell, layer)))
            .collect();
        Self { cells, by_cell }
    }

    /// The height from 0 to 1 of the topmost ring at a place, or 0 between them.
    fn height(&self, uv: Vec2) -> f32 {
        let place = uv * self.cells as f32;
        let mut highest = 0.0_f32;
        for step in 0..9 {
            let cell = place.floor().as_ivec2() + IVec2::new(step % 3 - 1, step / 3 - 1);
            let wrapped = cell.rem_euclid(IVec2::splat(self.cells));
            for ring in &self.by_cell[(wrapped.x + self.cells * wrapped.y) as usize] {
                let offset = place - cell.as_vec2() - ring.centre;
                let across = (offset.length() - ring.radius) / Self::HALF_WIDTH;
                if across.abs() < 1.0 {
                    let crest = ring.height + 0.35 * offset.dot(ring.tilt) / ring.radius;
                    highest = highest.max(crest * (1.0 - across * across).sqrt());
                }
            }
        }
        highest
    }
}

pub(crate) fn paint(strands: &Strands) -> RgbaImage {
    let (width, height, locks) = match strands.weave {
        StrandLayout::Straight => {
            let along = strands
                .streaks
                .iter()
                .map(|streak| streak.y as u32)
                .max()
                .unwrap_or(1);
            (
                1024,
                (8 * along).next_power_of_two().min(64),
                LOCK_SLOTS as i32,
            )
        }
        StrandLayout::Twisted | StrandLayout::Plaited => (64, 64, 1),
        StrandLayout::Spiralled => (96, 96, 1),
        StrandLayout::Rippled => (256, 32, 1),
        StrandLayout::Coiled => (256, 256, 1),
    };
    let total: f32 = strands.streaks.iter().map(|streak| streak.z).sum();
    let rings = (strands.rings > 0.0 && strands.weave == StrandLayout::Coiled)
        .then(|| Rings::new(((0.5 * strands.repeat / strands.rings) as i32).clamp(2, 64)));
    RgbaImage::from_fn(width, height, |x, y| {
        let uv = (Vec2::new(x as f32, y as f32) + 0.5) / Vec2::new(width as f32, height as f32);
        let (place, dome, own) = strand_layout(strands.weave, uv);
        let mut streaked = 0.0;
        let mut ridged = 0.0;
        for (seed, streak) in (0..).zip(&strands.streaks) {
            let noise = tiled_noise(
                place,
                IVec2::new(streak.x as i32 * locks, streak.y as i32),
                seed,
            );
            streaked += streak.z * noise;
            ridged += streak.w * noise;
        }
        let ring = rings.as_ref().map(|rings| rings.height(uv));
        if let Some(ring) = ring {
            streaked += 0.42 * (ring - 0.35);
            ridged += 0.55 * (ring - 0.35);
        }
        let [mean, hollow, variety] = strands.tone.to_array();
        let brightness = mean * (1.0 + streaked + variety * own) * (1.0 + hollow * (dome - 0.8));
        // Opacity is highest in the middle of a lock and on its brightest strands, so those are the last to be
        // thinned away.
        let [.., finest] = strands.streaks[..] else {
            return Rgba([0; 4]);
        };
        let hairs = tiled_noise(
            place,
            IVec2::new(finest.x as i32 * locks, finest.y as i32),
            9,
        );
        let lasting = (0.5 + 1.1 * streaked / total.max(0.01) + 0.6 * hairs).clamp(0.0, 1.0);
        let lasting = ring.map_or(lasting, |ring| (1.15 * ring + 0.15 * hairs).clamp(0.0, 1.0));
        let opacity = match strands.weave {
            // With no hollows between its locks, a mass would otherwise end in a row of teeth.
            StrandLayout::Straight if hollow == 0.0 => 0.75 * lasting,
            StrandLayout::Straight => lasting * mix(0.2, 1.0, dome * dome),
            StrandLayout::Spiralled => smoothstep(0.08, 0.5, dome * dome + 0.4 * hairs),
            _ => lasting,
        };
        let relief = 0.5
            + ridged
            + if strands.weave == StrandLayout::Straight {
                0.0
            } else {
                0.6 * (dome - 0.7)
            };
        let specular = 0.25 * strands.shine * dome * dome * (0.45 + 1.1 * lasting);
        let channels = [
            specular,
            mix(Hair::CUTOFF + 0.06, 1.0, opacity),
            brightness,
            relief,
        ];
        Rgba(channels.map(|value| (255.0 * value + 0.5) as u8))
    })
}
