//! The state of one tube of cloth, and how it falls.

use glam::{Affine3A, Mat3A, Vec3A};

use super::colliders::Colliders;
use super::pattern::{Hinge, Pattern, STIFFEST, Thread};
use super::tube::SWINGING_SLACK;
use crate::maths::{mix, smoothstep};

/// A surface farther off than this is not reached within a round.
const CONTACT_RANGE: f32 = 0.02;
/// How many times stiffer cloth is once its folds are set, and on a sitter.
const SET_STIFFNESS: f32 = 4.0;
const SEATED_STIFFNESS: f32 = 0.3;
/// The most that an arm presses cloth in a round.
const ARM_PRESS: f32 = 0.003;

/// The least that a node is ahead of the last in its row, as a share of their distance on the shell.
const LEAST_ADVANCE: f32 = 0.4;
/// The leashes, in metres, between which a fold gains room to double back.
const ROOM_TO_DOUBLE: (f32, f32) = (0.1, 0.2);

/// How a round of steps is taken. Contacts are found once a round, and kept as moving planes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub steps: usize,
    /// The share of its speed past the hips, and past the air, that a node loses in a step.
    pub damping: f32,
    pub air: f32,
    /// Whether loose cloth keeps its momentum and feels the arms. Otherwise all of it is carried with the body.
    pub is_live: bool,
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    at: Vec3A,
    before: Vec3A,
    /// Its place on the skinned shell, and how far that moves in a step.
    anchor: Vec3A,
    drift: Vec3A,
    /// The part of that by which it is carried, with no gain in speed.
    carried: Vec3A,
    leash: f32,
    /// The share of its speed that is its own.
    swing: f32,
}

/// A plane that one node stays outside of.
#[derive(Clone, Copy, Debug)]
struct Contact {
    normal: Vec3A,
    node: usize,
    level: f32,
    /// What `level` gains in a step.
    rate: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Drape {
    particles: Vec<Particle>,
    /// The linear part of each node's skinning.
    turns: Vec<Mat3A>,
    /// For each hinge, the curvature that it remembers.
    remembered: Vec<Vec3A>,
    /// For each hinge of cloth whose folds are set: its curvature in the rest pose, and how many times stiffer it is for that.
    set_folds: Vec<(Vec3A, f32)>,
    /// From 0 to 1. A sitter's cloth forgets its folds, so that it can fall over the knees.
    seated: f32,
    contacts: Vec<Contact>,
    /// Scratch space: each hinge's excess curvature.
    bent: Vec<Vec3A>,
    /// Where the hips are, and how far they go in a step.
    hips: Vec3A,
    travel: Vec3A,
}

/// The blend of the bones that move a point. Weights sum to 255.
pub(crate) fn skinning(bones: &[Affine3A], joints: [u8; 4], weights: [u8; 4]) -> Affine3A {
    let mut blend = Affine3A::ZERO;
    for slot in 0..4 {
        let bone = &bones[usize::from(joints[slot])];
        let share = f32::from(weights[slot]) * (1.0 / 255.0);
        blend.matrix3 += bone.matrix3 * share;
        blend.translation += bone.translation * share;
    }
    blend
}

impl Drape {
    /// On the skinned shell, with each node nudged, and still.
    pub fn new(pattern: &Pattern, bones: &[Affine3A]) -> Self {
        let tube = &pattern.tube;
        let particle = |(index, (_, row)): (usize, (isize, isize))| {
            let node = &tube.nodes[index];
            let leash = pattern.leashes[index];
            let skin = skinning(bones, node.joints, node.weights);
            let at = skin.transform_point3a(
                node.position + node.outward * (node.ridge + node.nudge).clamp(-leash, leash),
            );
            Particle {
                at,
                before: at,
                anchor: skin.transform_point3a(node.position),
                drift: Vec3A::ZERO,
                carried: Vec3A::ZERO,
                leash,
                swing: tube.cuts[row as usize].swing.max(smoothstep(
                    0.0,
                    SWINGING_SLACK,
                    node.slack,
                )),
            }
        };
        Self {
            particles: tube.grid.places().enumerate().map(particle).collect(),
            turns: vec![Mat3A::IDENTITY; tube.grid.len()],
            remembered: vec![Vec3A::ZERO; pattern.hinges.len()],
            set_folds: Vec::new(),
            seated: 0.0,
            contacts: Vec::new(),
            bent: Vec::new(),
            travel: Vec3A::ZERO,
            hips: bones[0].transform_point3a(tube.nodes[0].position),
        }
    }

    /// Cloth that lies at `standing` in the rest pose, and keeps returning to those folds. They then neither cross in a turn, nor
    /// differ from key to key.
    pub fn with_set_folds(pattern: &Pattern, standing: &[Vec3A], bones: &[Affine3A]) -> Self {
        let mut drape = Self::new(pattern, bones);
        for ((particle, node), &point) in drape
            .particles
            .iter_mut()
            .zip(&pattern.tube.nodes)
            .zip(standing)
        {
            particle.at = skinning(bones, node.joints, node.weights).transform_point3a(point);
            particle.before = particle.at;
        }
        let set = |hinge: &Hinge| {
            let room = STIFFEST / (hinge.bend[0] + hinge.bend[1]).max(0.01);
            (
                curvature(hinge, |node| standing[node]),
                (room * room).clamp(1.0, SET_STIFFNESS),
            )
        };
        drape.set_folds = pattern.hinges.iter().map(set).collect();
        drape
    }

    pub fn points(&self) -> Vec<Vec3A> {
        self.particles.iter().map(|particle| particle.at).collect()
    }

    /// Moves all of it into another frame.
    pub(super) fn transform(&mut self, change: Affine3A) {
        self.hips = change.transform_point3a(self.hips);
        for particle in &mut self.particles {
            for point in [&mut particle.at, &mut particle.before, &mut particle.anchor] {
                *point = change.transform_point3a(*point);
            }
        }
    }

    /// Takes one round of steps, during which the body moves to `bones`.
    pub fn advance(
        &mut self,
        pattern: &Pattern,
        colliders: &Colliders,
        bones: &[Affine3A],
        pace: Pace,
    ) {
        self.aim(pattern, bones, pace);
        self.find_contacts(pattern, colliders, bones, pace);
        for step in 0..pace.steps {
            self.fall(pattern.tube.gravity, pace);
            self.pull(&pattern.diagonals[step % 2]);
            self.pull(&pattern.threads);
            self.unbend(pattern);
            if step % 4 == 0 {
                self.uncross(pattern);
            }
            for contact in &mut self.contacts {
                contact.level += contact.rate;
                let at = &mut self.particles[contact.node].at;
                *at += contact.normal * (contact.level - contact.normal.dot(*at)).max(0.0);
            }
            // Last, so that whatever else goes wrong no node is beyond its leash.
            for particle in &mut self.particles {
                let stray = particle.at - particle.anchor;
                let squared = stray.length_squared();
                if squared > particle.leash * particle.leash {
                    particle.at = particle.anchor + stray * (particle.leash / squared.sqrt());
                }
            }
        }
    }

    /// Skins the shell, and aims each anchor to arrive there at the end of the round.
    fn aim(&mut self, pattern: &Pattern, bones: &[Affine3A], pace: Pace) {
        let each_step = 1.0 / pace.steps as f32;
        let nodes = &pattern.tube.nodes;
        let hips = bones[0].transform_point3a(nodes[0].position);
        let travel = (hips - std::mem::replace(&mut self.hips, hips)) * each_step;
        for ((particle, turn), node) in self.particles.iter_mut().zip(&mut self.turns).zip(nodes) {
            let skin = skinning(bones, node.joints, node.weights);
            *turn = skin.matrix3;
            particle.drift = (skin.transform_point3a(node.position) - particle.anchor) * each_step;
            particle.carried = if pace.is_live {
                particle.drift * (1.0 - particle.swing)
            } else {
                particle.drift
            };
        }
        self.travel = if pace.is_live { travel } else { Vec3A::ZERO };
        for (index, (hinge, remembered)) in
            pattern.hinges.iter().zip(&mut self.remembered).enumerate()
        {
            if let Some(&(set, _)) = self.set_folds.get(index) {
                *remembered = bones[0].matrix3 * set;
            } else if hinge.memory > 0.0 {
                *remembered = hinge.memory
                    * curvature(hinge, |node| {
                        self.particles[node].anchor
                            + self.turns[node] * nodes[node].outward * nodes[node].ridge
                    });
            }
        }
    }

    /// The floor is asked in the rest pose, where no limb touches another, so cloth cannot be trapped between two.
    fn find_contacts(
        &mut self,
        pattern: &Pattern,
        colliders: &Colliders,
        bones: &[Affine3A],
        pace: Pace,
    ) {
        let steps = pace.steps as f32;
        let trunk = colliders.trunk.map(|trunk| trunk.posed(bones));
        let colliders = colliders.posed(bones, pace.is_live);
        self.seated = colliders.as_ref().map_or(0.0, |colliders| colliders.seated);
        self.contacts.clear();
        for (index, particle) in self
            .particles
            .iter()
            .enumerate()
            .filter(|(_, particle)| particle.leash > 0.0)
        {
            let node = &pattern.tube.nodes[index];
            let expected = particle.at + steps * (particle.carried + particle.at - particle.before);
            // A node that must give way does so over the whole round, or it would be flung.
            let contact = |(clearance, normal): (f32, Vec3A)| {
                (clearance < CONTACT_RANGE).then(|| {
                    let last = normal.dot(expected) - clearance;
                    let level = last.min(normal.dot(particle.at));
                    Contact {
                        normal,
                        node: index,
                        level,
                        rate: (last - level) / steps,
                    }
                })
            };
            let turn = self.turns[index];
            let stray = expected - particle.anchor - steps * particle.drift;
            let at_rest = node.position + turn.transpose() * stray;
            let floor = pattern.tube.floor.sample(at_rest, CONTACT_RANGE).map_or(
                (f32::MAX, Vec3A::Y),
                |(sample, _)| {
                    (
                        sample.distance,
                        (turn * sample.gradient).normalize_or_zero(),
                    )
                },
            );
            if let Some(colliders) = &colliders {
                let leg = colliders.leg(expected);
                let (arm, inward) = colliders.arm(expected);
                let room = floor.0.min(leg.0).clamp(0.0, ARM_PRESS);
                let below = colliders.support(expected, node.position.y);
                // The later a contact comes, the more surely it holds.
                self.contacts.extend(contact((arm.max(-room), inward)));
                self.contacts.extend(contact(below));
                let lap = colliders
                    .lap(stray, node.position.y)
                    .filter(|_| node.outward.z > 0.0);
                self.contacts.extend(lap.and_then(contact));
                // Live cloth that has got behind a leg is let back through it.
                let is_trapped = pace.is_live && leg.1.dot(turn * node.outward) < -0.3;
                self.contacts.extend(contact(leg).filter(|_| !is_trapped));
            }
            if let Some((clearance, outward)) = trunk.map(|trunk| trunk.clearance(expected)) {
                self.contacts.extend(
                    contact((clearance, outward.normalize_or_zero())).filter(|_| node.slack > 0.0),
                );
            }
            self.contacts.extend(contact(floor));
        }
    }

    fn fall(&mut self, gravity: f32, pace: Pace) {
        let kept = 1.0 - pace.damping - pace.air;
        let with_hips = self.travel * pace.damping;
        let fall = Vec3A::Y * gravity;
        for particle in &mut self.particles {
            let speed = particle.at - particle.before;
            particle.before = particle.at + particle.carried;
            particle.at = particle.before + speed * kept + with_hips * particle.swing - fall;
            particle.anchor += particle.drift;
        }
    }

    fn pull(&mut self, threads: &[Thread]) {
        let particles = &mut self.particles[..];
        for thread in threads {
            let (from, to) = (usize::from(thread.ends[0]), usize::from(thread.ends[1]));
            let span = particles[to].at - particles[from].at;
            let length = (span.length_squared() + 1e-10).sqrt();
            let excess = length - thread.length;
            let pull = if excess < 0.0 {
                (excess * thread.stiffness).max(-thread.push)
            } else {
                (excess - thread.give).max(0.0) * thread.stiffness
            };
            let pull = span * (pull / length);
            particles[from].at += pull;
            particles[to].at -= pull;
        }
    }

    /// Keeps each row's nodes in order where they lie near the shell. A fold that doubled back there would pass through itself.
    fn uncross(&mut self, pattern: &Pattern) {
        let nodes = &pattern.tube.nodes;
        for hinge in &pattern.hinges {
            let [node, next] = [hinge.node, hinge.neighbours[3]].map(usize::from);
            let [here, there] = [node, next].map(|node| self.particles[node]);
            let on_shell = self.turns[node] * (nodes[next].position - nodes[node].position);
            let advance = (there.at - here.at).dot(on_shell) / on_shell.length_squared().max(1e-8);
            if advance < LEAST_ADVANCE {
                let nearness = smoothstep(ROOM_TO_DOUBLE.1, ROOM_TO_DOUBLE.0, here.leash);
                let push = 0.5 * nearness * (LEAST_ADVANCE - advance).min(0.5) * on_shell;
                self.particles[node].at -= push;
                self.particles[next].at += push;
            }
        }
    }

    /// Descends the energy of a plate, the square of its curvature, which is linear in the nodes' places.
    fn unbend(&mut self, pattern: &Pattern) {
        let particles = &mut self.particles[..];
        self.bent.clear();
        for (hinge, &remembered) in pattern.hinges.iter().zip(&self.remembered) {
            self.bent
                .push(curvature(hinge, |node| particles[node].at) - remembered);
        }
        for (bent, (_, stiffness)) in self.bent.iter_mut().zip(&self.set_folds) {
            *bent *= mix(*stiffness, SEATED_STIFFNESS, self.seated);
        }
        for (hinge, &bent) in pattern.hinges.iter().zip(&self.bent) {
            let (down, round) = (bent * hinge.bend[0], bent * hinge.bend[1]);
            particles[usize::from(hinge.node)].at += 2.0 * (down + round);
            particles[usize::from(hinge.neighbours[0])].at -= down;
            particles[usize::from(hinge.neighbours[1])].at -= down;
            particles[usize::from(hinge.neighbours[2])].at -= round;
            particles[usize::from(hinge.neighbours[3])].at -= round;
        }
    }
}

#[inline(always)]
fn curvature(hinge: &Hinge, at: impl Fn(usize) -> Vec3A) -> Vec3A {
    let twice = 2.0 * at(hinge.node.into());
    let [above, below, before, after] = hinge.neighbours;
    hinge.bend[0] * (at(above.into()) + at(below.into()) - twice)
        + hinge.bend[1] * (at(before.into()) + at(after.into()) - twice)
}
