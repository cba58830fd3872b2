//! Lays a lattice on one span of a garment, and decides how it is cut and where it is held.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A};

use super::span::Span;
use crate::body::{Chain, ChainLayout, Field, Polar, PolarGrid};
use crate::catalog::garment::{ClothRegion, Fabric, Panel};
use crate::maths::{mix, noise_3d, smoothstep};
use crate::model::cloth::creases::CreaseStyle;
use crate::model::cloth::{Grid, Hold, RowCut, Tube, TubeNode, Weave};
use crate::model::garment::chart::{place_of, surface};
use crate::model::garment::cover::Covers;
use crate::model::garment::{FittedGarment, picture, relief, weights};

const MILLIMETRE: f32 = 0.001;
/// A fabric's bending length in millimetres, if it gives none.
const USUAL_BENDING: f32 = 20.0;
/// Metres that cloth stays off the skin, and off a garment beneath.
const SKIN_GAP: f32 = 0.004;
const LAYER_GAP: f32 = 0.006;
/// Metres from a shoe within which a hem lies on it.
const SHOE_REACH: f32 = 0.024;
/// Metres a step squared. A skirt's is true gravity at 480 steps a second, and less will do for what does not fall far.
const SKIRT_GRAVITY: f32 = 42.6e-6;
const RIDING_GRAVITY: f32 = 7e-6;
/// Metres off its floor beyond which cloth has more leash.
const STANDING_OFF: f32 = 0.03;
/// The v of the hip joint on the trunk, and of the knee on a leg.
const HIP: f32 = 925.0;
const KNEE: f32 = 430.0;
/// A tube with a smaller share of free nodes is left as it is.
const LEAST_FREE: f32 = 0.12;

pub(super) struct TubeMaker<'a> {
    pub fitted: &'a FittedGarment<'a>,
    pub fabric: &'a Fabric,
    pub span: Span,
    pub body: &'a Field,
    pub beneath: &'a [&'a FittedGarment<'a>],
    pub covers: Covers<'a>,
    /// Points of the bags, straps and necklaces that are worn over it, and on the trunk of garments too, for their bibs and braces.
    pub straps: Vec<Vec3A>,
    /// Whether other garments follow it too.
    pub is_shared: bool,
}

impl TubeMaker<'_> {
    fn chain(&self) -> &Chain {
        &self.fitted.field.chains[self.span.chain]
    }

    fn panel(&self) -> &Panel {
        &self.fitted.template.panels[self.fitted.panels[self.span.chain]]
    }

    fn is_skirt(&self) -> bool {
        self.span.region == ClothRegion::Skirt
    }

    fn bending(&self) -> f32 {
        self.fabric.bending.unwrap_or(USUAL_BENDING)
    }

    /// `None` if too little of it is free to move.
    pub fn tube(&self) -> Option<Tube> {
        let (columns, row) = match self.span.region {
            ClothRegion::Trunk => (52, 22.0),
            ClothRegion::Sleeve => (22, 19.0),
            ClothRegion::Leg => (28, 21.0),
            ClothRegion::Skirt => (80, 58.0),
        };
        let rows =
            (((self.span.bottom - self.span.top).abs() / row).round() as usize).clamp(5, 60) + 1;
        let grid = Grid { columns, rows };
        let points: Vec<Vec3A> = grid
            .places()
            .map(|place| surface(self.chain(), self.span.place(grid, place)))
            .collect();
        let left = |point: Vec3A| {
            if self.span.is_on_limb() {
                point
            } else {
                point.with_x(point.x.abs())
            }
        };
        let is_seen: Vec<bool> = points
            .iter()
            .map(|&point| self.fitted.mask(self.span.chain, left(point)) > -4.0)
            .collect();
        let holds = self.holds(grid, &points, &is_seen);
        let free = holds
            .iter()
            .zip(&is_seen)
            .filter(|&(&hold, &is_seen)| hold == Hold::Free && is_seen);
        if (free.count() as f32) < LEAST_FREE * grid.len() as f32 {
            return None;
        }
        let floor = self.floor();
        let phase = relief::wearer_phase(self.body);
        let node = |(index, place): (usize, (isize, isize))| {
            let place = self.span.place(grid, place);
            let layout = &self.chain().layout;
            let outward = layout.frame.axes
                * layout
                    .grid
                    .ray(Polar {
                        u: place.x,
                        row: layout.grid.row_at(place.y),
                    })
                    .1;
            let own = weights::of_cloth(
                self.fitted,
                self.span.chain,
                left(points[index]).max(Vec3A::new(1e-4, f32::MIN, f32::MIN)),
                self.body,
            );
            let (joints, weights) = if left(points[index]) == points[index] {
                own
            } else {
                own.mirrored()
            }
            .to_bytes();
            let (stay, ridge) = self.stay(place);
            // Starting from the flutes that it has from afar, it falls into the same folds.
            let flutes =
                0.6 * relief::wandering_height(self.panel(), place, phase) * layout.frame.girth;
            let whim = noise_3d(Vec3::from(points[index]) * Vec3::new(26.0, 9.0, 26.0) + phase);
            TubeNode {
                position: points[index],
                outward,
                joints,
                weights,
                hold: holds[index],
                is_seen: is_seen[index],
                stay,
                ridge,
                slack: f32::from(!self.is_skirt())
                    * 1.8
                    * (floor.distance(points[index]) - STANDING_OFF).max(0.0),
                nudge: flutes + whim * if self.is_skirt() { 0.012 } else { 0.005 },
            }
        };
        let girth = |row: usize| {
            let ring = &points[row * columns..][..columns];
            ring.iter()
                .zip(ring.iter().cycle().skip(1))
                .map(|(from, to)| from.distance(*to))
                .sum()
        };
        let mut tube = Tube {
            grid,
            nodes: grid.places().enumerate().map(node).collect(),
            cuts: (0..rows)
                .map(|row| self.cut(row as f32 / (rows - 1) as f32, girth(row)))
                .collect(),
            weave: self.weave(),
            floor,
            gravity: RIDING_GRAVITY,
        };
        if self.is_skirt() || tube.stands_off() {
            tube.gravity = SKIRT_GRAVITY;
        }
        Some(tube)
    }

    fn holds(&self, grid: Grid, points: &[Vec3A], is_seen: &[bool]) -> Vec<Hold> {
        /// Columns for which the lattice goes on unseen beside the cloth, so that it spans an open front.
        const BESIDE: isize = 7;
        let span = &self.span;
        let has_cloth =
            |column: isize| (2..grid.rows as isize).any(|row| is_seen[grid.node(column, row)]);
        let is_void: Vec<bool> = (0..grid.columns as isize)
            .map(|column| !self.is_shared && !(column - BESIDE..=column + BESIDE).any(has_cloth))
            .collect();
        let hold = |(place @ (column, row), &point): ((isize, isize), &Vec3A)| {
            let v = span.place(grid, place).y;
            let is_at_end = row == 0 || (span.is_joined_below && row + 1 == grid.rows as isize);
            let is_in_band = self
                .panel()
                .bands
                .iter()
                .any(|band| (band[0]..band[1]).contains(&v));
            // Below the knee a skirt or a coat leaves room for the trousers under it.
            let is_covered = self.covers.depth(point.with_x(point.x.abs()), span.chain)
                > if self.is_skirt() { -32.0 } else { -14.0 }
                && (span.region != ClothRegion::Leg
                    || v < KNEE
                    || self.covers.is_snug(point, span.chain));
            match is_void[column as usize] {
                true if self.is_skirt() => Hold::Void,
                _ if is_at_end
                    || is_in_band
                    || self.rests_on_shoe(point)
                    || (!self.is_skirt() && self.sculpted(span.place(grid, place)) > 0.5)
                    || is_covered
                    || span.inside_seams(self.fitted, point) < 0.006 =>
                {
                    Hold::Held
                }
                _ => Hold::Free,
            }
        };
        let mut holds: Vec<Hold> = grid.places().zip(points).map(hold).collect();
        for &strap in &self.straps {
            let strap = if span.is_on_limb() {
                strap.with_x(strap.x.abs())
            } else {
                strap
            };
            let place = span.locate(grid, place_of(self.chain(), strap));
            if (-1.0..grid.rows as f32).contains(&place.y) && self.chain().distance(strap) < 0.06 {
                for (on, under) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                    holds[grid.node(
                        place.x.floor() as isize + on,
                        place.y.floor() as isize + under,
                    )] = Hold::Held;
                }
            }
        }
        holds
    }

    /// The row that is a share of the way `down`, whose shell is `girth` metres round.
    fn cut(&self, down: f32, girth: f32) -> RowCut {
        let Span {
            hang,
            top,
            bottom,
            region,
            ..
        } = self.span;
        let v = mix(top, bottom, down);
        let from_top = (v - top).abs();
        if self.is_skirt() {
            let fullness = self.panel().fullness() * if self.is_shared { 0.5 } else { 1.0 };
            let ease = 0.01 * (0.6 * hang.ease + fullness * down);
            // A tape round both legs of a runner.
            let stride = 0.75 + 0.0021 * (HIP - v);
            return RowCut {
                ease,
                give: (stride / (girth * (1.0 + ease)) - 1.0).max(0.0),
                length: 0.0,
                flatness: 1.0,
                leash: (0.02 + 0.0006 * from_top).min(0.38),
                canvas: 0.5 * hang.canvas * (1.0 - down),
                swing: smoothstep(0.0, 140.0, from_top),
            };
        }
        // Spare length needs something to rest on: a shoe, a wrist, the hips or a band.
        let (is_propped, start) = match region {
            ClothRegion::Leg => (bottom > 690.0, 60.0),
            ClothRegion::Sleeve => (bottom > 330.0, 70.0),
            _ => (!self.span.is_joined_below, 230.0),
        };
        // A trouser leg runs straight to the shoe that holds its hem, or that hem would look gathered.
        let (taper, hem_ease) = if region == ClothRegion::Leg {
            (230.0, 0.0)
        } else {
            (90.0, 1.0)
        };
        let at_hem = f32::from(is_propped) * smoothstep(taper, 0.0, (v - bottom).abs());
        let hem_share = if region == ClothRegion::Trunk && self.panel().bands.is_empty() {
            0.45
        } else {
            1.0
        };
        let below_yoke = smoothstep(0.0, start, from_top);
        // Above a skirt with no band, cloth that sagged would show where the two tubes meet.
        let is_taut = self.span.is_joined_below && self.panel().bands.is_empty();
        let leash = if is_taut {
            hang.leash.min(9.0)
        } else {
            hang.leash
        } * MILLIMETRE
            * mix(0.3, 1.0, below_yoke);
        RowCut {
            ease: 0.01 * hang.ease * below_yoke * mix(1.0, hem_ease, at_hem),
            give: 0.0,
            length: 0.01
                * hang.length
                * f32::from(is_propped)
                * hem_share
                * mix(1.0, hem_ease, at_hem * at_hem)
                * below_yoke
                * (0.45 + 1.7 * down * down * down),
            leash: mix(leash, (0.4 * leash).max(leash.min(0.012)), at_hem),
            flatness: smoothstep(0.2 * start, 0.85 * start, from_top),
            canvas: (hang.canvas * mix(1.0, 0.5, below_yoke))
                .max(0.5 * smoothstep(45.0, 0.0, (v - bottom).abs())),
            swing: 0.0,
        }
    }

    /// The floor knows nothing of an instep or its laces, which stand out beneath a hem.
    fn rests_on_shoe(&self, point: Vec3A) -> bool {
        let mut shoes = self
            .beneath
            .iter()
            .filter_map(|under| under.field.chain("foot"));
        self.span.region == ClothRegion::Leg && shoes.any(|shoe| shoe.distance(point) < SHOE_REACH)
    }

    /// From 0 to 1: how far a painter has shaped a place, which then keeps that shape.
    fn sculpted(&self, place: Vec2) -> f32 {
        smoothstep(
            1.0,
            6.0,
            picture::height(self.panel(), &self.chain().layout.grid, place).abs(),
        )
    }

    /// How far a place lies on a stiff line, and the metres of ridge that that holds.
    fn stay(&self, place: Vec2) -> (f32, f32) {
        let grown = smoothstep(30.0, 220.0, (place.y - self.span.top).abs());
        self.panel().stays.iter().fold(
            (self.sculpted(place), 0.0),
            |(stay, ridge), &[angle, width, height]| {
                let turns = place.x - angle / 360.0;
                let line = grown
                    * (1.0 - 360.0 * (turns - turns.round()).abs() / width)
                        .max(0.0)
                        .powi(2);
                (
                    f32::min(stay + line, 1.0),
                    ridge + line * height * MILLIMETRE,
                )
            },
        )
    }

    fn weave(&self) -> Weave {
        let bending = self.bending();
        let heavy = smoothstep(18.0, 28.0, bending);
        let metres = |pair: [f32; 2]| pair.map(|length| length * MILLIMETRE);
        if self.is_skirt() {
            Weave {
                bending: metres([30.0 + 3.0 * bending, 20.0 + 0.36 * bending]),
                fold: metres([11.0 * bending, 65.0 + 2.0 * bending]),
                push: mix(10.0, 2.0, heavy),
                shear: mix(0.25, 0.6, heavy),
            }
        } else {
            Weave {
                bending: metres([bending; 2]),
                fold: metres([50.0 + bending, 60.0 + bending]),
                push: 1.0,
                shear: mix(1.0, 0.75, heavy),
            }
        }
    }

    /// `None` for a fabric that does not crease.
    pub fn crease_style(&self) -> Option<CreaseStyle> {
        // The trunk's folds are broad, as a skirt's are; a limb's would look like gashes there.
        let scale = if self.span.is_on_limb() {
            1.0
        } else if self.is_skirt() {
            1.25
        } else {
            1.4
        };
        (self.fabric.crumple > 0.0).then(|| CreaseStyle {
            spacing: (46.0 + 1.4 * self.bending()) * scale * MILLIMETRE,
            width: (10.5 + 0.28 * self.bending()) * scale * MILLIMETRE,
            height: 11.0 * self.fabric.crumple.min(4.5) * MILLIMETRE / scale,
            least_spare: if self.is_skirt() { 0.05 } else { 0.028 },
        })
    }

    /// The shell, sunk as far as the skin and the layers beneath allow. Below the seat a skirt rests on capsules instead.
    fn floor(&self) -> Chain {
        const DEEPEST: f32 = 0.25;
        let shell = self.chain();
        let own = &shell.layout.grid;
        let grid = PolarGrid::new(own.core, own.radius, (TAU * own.radius / 44.0).max(12.0));
        let layout = ChainLayout {
            grid,
            ..shell.layout.clone()
        };
        let rays = layout.rays();
        let crotch = self.body.crotch();
        let radii = grid.map(layout.symmetric, |texel| {
            let (origin, ray) = rays[texel];
            let polar = grid.place(texel);
            let radius = shell.radii.at(
                own,
                Polar {
                    row: own.row_at(grid.v_at(polar.row)),
                    ..polar
                },
            );
            let point = origin + ray * radius;
            let point = point.with_x(point.x.abs());
            let mut room = self.body.distance_within(point, DEEPEST) - SKIN_GAP;
            for under in self.beneath.iter().filter(|under| under.template.has_cloth) {
                for (index, chain) in under.field.chains.iter().enumerate() {
                    let gap = chain.distance(point) - LAYER_GAP;
                    if gap < room && under.mask(index, point) > -25.0 {
                        room = gap;
                    }
                }
            }
            let sunk = f32::from(self.is_skirt()) * smoothstep(crotch, crotch - 0.2, point.y);
            let lowest = mix(radius - room.max(0.0), 0.01, sunk).max(0.005);
            mix(lowest, radius - 0.012, self.span.hang.hoop).max(lowest)
        });
        Chain::new(layout, radii)
    }
}
