//! Where the eyes point. They rest on a point, pursue it if it moves, and dart to the next.
//!
//! Directions are the world's, so the eyes turn against any movement of the head. Offsets and bearings are degrees to the
//! left and up.

use glam::{Affine3A, Vec2, Vec3, vec2};

use super::easing::Eased;
use crate::catalog::acting::GazeFigures;
use crate::maths::{Dice, Portable, smoothstep};

/// Degrees a second beyond which eyes cannot pursue something, and dart after it.
const FASTEST_PURSUIT: f32 = 60.0;
/// The nearest that eyes converge, in metres.
const NEAREST: f32 = 0.1;
/// Degrees by which something that was out of reach must come within it, so that the eyes do not flicker at the edge.
const MARGIN: f32 = 6.0;
/// Which of a face's features the mouth is, after its two eyes.
const MOUTH: usize = 2;

/// What someone is looking at. Points are the world's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Regard {
    /// The eyes wander, about the way that the head faces.
    #[default]
    Nothing,
    /// The eyes dart about a point.
    Thing(Vec3),
    /// The eyes go between the eyes and the mouth of a face, given by the point between its eyes.
    Face(Vec3),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Gaze {
    /// What is looked at, of what is in reach.
    regard: Regard,
    /// Between the eyes, and the way that the head faces.
    origin: Vec3,
    ahead: Vec3,
    /// The direction and the distance of the middle of what is looked at.
    anchor: Vec3,
    distance: f32,
    /// From the anchor to the point in view, and on a face, which feature that is.
    offset: Vec2,
    feature: usize,
    /// Seconds until the next dart.
    rest: f32,
    /// Where the last dart began, where it ends by now, and the seconds that it has taken and takes.
    from: Vec3,
    to: Vec3,
    age: f32,
    length: f32,
    /// `None` until the first step.
    direction: Option<Vec3>,
    /// The reciprocal of the distance at which the eyes meet.
    nearness: Eased<f32>,
}

impl Gaze {
    /// Takes `regard` if it is within `reach` degrees of the way that the head faces, and otherwise nothing.
    pub fn choose(&mut self, figures: &GazeFigures, eyes: Affine3A, regard: Regard, reach: f32) {
        self.origin = eyes.translation.into();
        self.ahead = eyes.matrix3.z_axis.into();
        let was_idle = self.regard == Regard::Nothing;
        let toward = match regard {
            Regard::Nothing => None,
            Regard::Thing(point) | Regard::Face(point) => Some(point - self.origin),
        };
        let reach = reach - MARGIN * f32::from(was_idle);
        let seen = toward
            .and_then(|toward| Some((toward.try_normalize()?, toward.length())))
            .filter(|&(direction, _)| degrees_between(direction, self.ahead) < reach);
        if let Some((direction, distance)) = seen {
            if std::mem::discriminant(&regard) != std::mem::discriminant(&self.regard) {
                self.rest = 0.0;
            }
            (self.regard, self.anchor, self.distance) = (regard, direction, distance.max(NEAREST));
        } else {
            if !was_idle || degrees_between(self.anchor, self.ahead) > figures.lag {
                (self.anchor, self.rest) = (self.ahead, 0.0);
            }
            (self.regard, self.distance) = (Regard::Nothing, figures.idle_distance);
        }
    }

    /// Lets `seconds` pass, with the eyes turned `glance` further. Returns the degrees of any dart that has just begun.
    pub fn advance(
        &mut self,
        figures: &GazeFigures,
        dice: &mut Dice,
        glance: Vec2,
        seconds: f32,
    ) -> f32 {
        self.rest -= seconds;
        let is_due = self.rest <= 0.0;
        if is_due {
            self.rest = dice.between(figures.rests);
            self.offset = match self.regard {
                Regard::Face(_) => self.next_feature(figures, dice),
                _ => self.next_point(figures, dice),
            };
        }
        let goal = turned(self.anchor, self.offset + glance);
        let Some(direction) = self.direction else {
            (self.from, self.to, self.direction) = (goal, goal, Some(goal));
            self.length = figures.dart_seconds;
            self.nearness = Eased::at(1.0 / self.distance);
            return 0.0;
        };
        let mut turn = 0.0;
        if is_due || degrees_between(goal, self.to) > FASTEST_PURSUIT * seconds {
            turn = degrees_between(goal, direction);
            self.length = figures.dart_seconds + figures.seconds_a_degree * turn;
            (self.from, self.age) = (direction, 0.0);
        }
        self.to = goal;
        self.age += seconds;
        let share = smoothstep(0.0, self.length, self.age);
        self.direction = Some(self.from.lerp(goal, share).normalize_or(goal));
        self.nearness
            .toward(1.0 / self.distance, figures.converging, seconds);
        turn
    }

    /// Where the eyes meet.
    pub fn point(&self) -> Option<Vec3> {
        Some(self.origin + self.direction? / self.nearness.value)
    }

    /// From the way that the head faces to what is looked at, without the darts.
    pub fn bearing(&self, eyes: Affine3A) -> Vec2 {
        if self.regard == Regard::Nothing {
            return Vec2::ZERO;
        }
        let own = eyes.matrix3.transpose() * self.anchor;
        let up = own.y.clamp(-1.0, 1.0).arcsine();
        vec2(own.x.arctangent2(own.z).to_degrees(), up.to_degrees())
    }

    /// Another of a face's features. A very near or far face is taken to be at a distance that keeps darts in their range.
    fn next_feature(&mut self, figures: &GazeFigures, dice: &mut Dice) -> Vec2 {
        let eye = vec2(figures.eyes_apart / 2.0, 0.0);
        let features = [eye, -eye, vec2(0.0, -figures.mouth_below)];
        self.feature = match self.feature {
            MOUTH => dice.below(2),
            _ if dice.chance(figures.mouth_chance) => MOUTH,
            eye => 1 - eye,
        };
        let hops = vec2(figures.eyes_apart, eye.distance(features[MOUTH]));
        let degrees_a_millimetre = (0.001 / self.distance)
            .to_degrees()
            .max(figures.darts.0 / hops.min_element())
            .min(figures.darts.1 / hops.max_element());
        features[self.feature] * degrees_a_millimetre
    }

    /// A point one dart away, roughly back across the anchor, and more often sideways than up or down.
    fn next_point(&self, figures: &GazeFigures, dice: &mut Dice) -> Vec2 {
        let back = (-self.offset).normalize_or(Vec2::X);
        let way = Vec2::from_angle(dice.signed()).rotate(back) * vec2(1.0, 0.6);
        self.offset + way.normalize() * dice.between(figures.darts)
    }
}

/// The angle between two directions. It is exact for small ones too, as an arccosine is not.
fn degrees_between(one: Vec3, other: Vec3) -> f32 {
    let [apart, together] = [one - other, one + other].map(Vec3::length);
    2.0 * apart.arctangent2(together).to_degrees()
}

fn turned(direction: Vec3, degrees: Vec2) -> Vec3 {
    let left = Vec3::Y.cross(direction).normalize_or(Vec3::X);
    let up = direction.cross(left);
    let (sine, cosine) = degrees.length().to_radians().sine_cosine();
    direction * cosine + (left * degrees.x + up * degrees.y).normalize_or_zero() * sine
}
