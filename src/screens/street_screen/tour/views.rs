//! Where the tour's camera goes in the street: whom it follows, and how it keeps trees, lamp posts and walls out of the way.

use flaneur_people::catalog::Slot;
use flaneur_people::character::Character;
use flaneur_people::maths::Portable;
use flaneur_people::motion::Talk;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec2};

use crate::content::tour::{Shot, ShotOrigin};
use crate::content::{FurnitureKind, GameCatalog};
use crate::scene::Camera;
use crate::screens::street_screen::cameras::blocks;
use crate::street::{Layout, Street, Walker};

/// Metres before the lens that are kept clear in a wide shot.
const FOREGROUND: f32 = 4.5;
/// Metres by which the line of sight misses everything when a view is chosen, and before it is given up.
const MARGINS: (f32, f32) = (0.7, 0.25);

/// As a share of the stature. Shots go by the eyes, so that they suit someone who is seated.
const EYE_LEVEL: f32 = 0.935;

/// What a shot's places are measured from.
pub(super) struct Framing {
    /// The walkers whom it follows. One alone is given twice.
    pub people: Option<[usize; 2]>,
    place: Vec3,
    /// Along X and Z: the shot's +Z.
    way: Vec2,
}

/// The camera `fraction` of the way through a shot whose places `frame` takes to the world.
pub(super) fn camera(shot: &Shot, frame: Affine3A, fraction: f32) -> Camera {
    let [eye, target] = [shot.eye, shot.target]
        .map(|(start, end)| frame.transform_point3(start.lerp(end, fraction)));
    Camera {
        eye,
        target,
        fov_y: shot.lens.to_radians(),
        shift: Vec2::ZERO,
    }
}

impl Framing {
    /// The best view for the rest of a shot, from `fraction` on. For a pair, it starts their swap. Those `shown` lately, and
    /// their kinds, are passed over.
    pub fn choose(
        catalog: &GameCatalog,
        street: &mut Street,
        shot: &Shot,
        fraction: f32,
        shown: &[usize],
    ) -> Self {
        if shot.from == ShotOrigin::Pair
            && fraction < 0.2
            && let Some(framing) =
                Self::best(Self::pairs(catalog, street, shown), street, shot, fraction)
            && framing
                .people
                .is_some_and(|pair| street.swap_hats(catalog, pair))
        {
            street.stage_swap(framing.way);
            return framing;
        }
        let (middle, mouth) = (Vec3::ZERO, Vec3::X * street.layout().half_size().x);
        let best = match shot.from {
            ShotOrigin::Walker | ShotOrigin::Pair => Self::best(
                Self::walkers(catalog, street, shown),
                street,
                shot,
                fraction,
            ),
            ShotOrigin::Square => Self::best(Self::round(mouth), street, shot, fraction),
            _ => Self::best(Self::round(middle), street, shot, fraction),
        };
        best.unwrap_or(Self {
            people: None,
            place: middle,
            way: Vec2::Y,
        })
    }

    /// Keeps up with its people. Returns false if they have turned their backs, or something has come in the way.
    pub fn follow(&mut self, street: &Street, shot: &Shot, fraction: f32) -> bool {
        let Some(people) = self.people else {
            return true;
        };
        let is_clear = |framing: &Self| {
            intrusion(
                street.layout(),
                &camera(shot, framing.frame(street), fraction),
                MARGINS.1,
            ) == 0.0
        };
        let was_clear = is_clear(self);
        let [one, other] = people.map(|who| &street.walkers()[who]);
        self.place = self
            .place
            .lerp(one.position(1.0).midpoint(other.position(1.0)), 0.15);
        let is_alone = people[0] == people[1];
        let was_facing = one.forwards().dot(self.way) > 0.2;
        if is_alone {
            self.way = self.way.lerp(one.forwards(), 0.004).normalize_or(self.way);
        }
        // A view that never was clear is the best that there is, and is kept.
        (is_clear(self) || !was_clear) && (was_facing || !is_alone)
    }

    pub fn frame(&self, street: &Street) -> Affine3A {
        let stature = self.people.map_or(1.0, |[one, other]| {
            street.walkers()[one]
                .eye_height()
                .midpoint(street.walkers()[other].eye_height())
                / EYE_LEVEL
        });
        Affine3A::from_scale_rotation_translation(
            Vec3::new(1.0, stature, 1.0),
            Quat::from_rotation_y(self.way.x.arctangent2(self.way.y)),
            self.place,
        )
    }

    /// The candidate whose own cost, with what would be in its way if everyone kept their course, is least.
    fn best(
        mut candidates: Vec<(Self, f32)>,
        street: &Street,
        shot: &Shot,
        from: f32,
    ) -> Option<Self> {
        const SAMPLES: u8 = 10;
        let walkers = street.walkers();
        let cost = |(framing, own): &(Self, f32)| {
            let alone = framing.people.filter(|[one, other]| one == other);
            let velocity = alone.map_or(Vec2::ZERO, |[one, _]| walkers[one].velocity());
            let at = |sample: u8| {
                let later = (1.0 - from) * f32::from(sample) / f32::from(SAMPLES);
                let gone = velocity * later * shot.seconds;
                let camera = camera(
                    shot,
                    Affine3A::from_translation(Vec3::new(gone.x, 0.0, gone.y))
                        * framing.frame(street),
                    from + later,
                );
                let passers = walkers.iter().enumerate().filter(|(index, walker)| {
                    framing.people.is_some_and(|people| !people.contains(index))
                        && blocks(
                            &camera,
                            walker.place() + walker.velocity() * later * shot.seconds,
                            0.75,
                        )
                });
                let urgency = if sample == 0 { 100.0 } else { 4.0 };
                urgency * intrusion(street.layout(), &camera, MARGINS.0)
                    + 0.1 * passers.count() as f32
            };
            own + (0..=SAMPLES).map(at).sum::<f32>()
        };
        candidates.sort_by(|a, b| a.1.total_cmp(&b.1));
        let costed = candidates
            .into_iter()
            .take(64)
            .map(|candidate| (cost(&candidate), candidate.0));
        costed
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, framing)| framing)
    }

    /// Places near a landmark.
    fn round(origin: Vec3) -> Vec<(Self, f32)> {
        let shifts = (-3..=3_i8).flat_map(|across| {
            (-3..=3_i8).map(move |along| vec2(0.6 * f32::from(across), f32::from(along)))
        });
        shifts
            .map(|shift| {
                (
                    Self {
                        people: None,
                        place: origin + Vec3::new(shift.x, 0.0, shift.y),
                        way: Vec2::Y,
                    },
                    0.1 * shift.length(),
                )
            })
            .collect()
    }

    /// Those who are strolling come first, and of those the ones who walk toward −Z, and so into the light.
    fn walkers(catalog: &GameCatalog, street: &Street, shown: &[usize]) -> Vec<(Self, f32)> {
        let kind = |walker: usize| {
            Some(
                &Character::npc_kind(
                    catalog,
                    street.layout().seed as u32,
                    street.npc_index(walker)?,
                )?
                .name,
            )
        };
        let kinds: Vec<_> = shown.iter().map(|&walker| kind(walker)).collect();
        let sex = |walker: usize| street.walkers()[walker].character().sex(catalog);
        let near = street
            .walkers()
            .iter()
            .enumerate()
            .filter(|(_, walker)| walker.place().y.abs() < 40.0);
        let candidate = |(index, walker): (usize, &Walker)| {
            // Those with something in hand look down at it, those who talk look aside, and glasses hide the eyes.
            let is_busy = [Slot::PROP, "eyewear"]
                .iter()
                .any(|slot| walker.character().item_in(catalog, slot).is_some())
                || walker.talk() != Talk::Silent;
            let sameness = 9.0 * f32::from(shown.contains(&index) || street.is_player(index))
                + 2.0 * f32::from(kinds.contains(&kind(index)))
                + f32::from(shown.last().is_some_and(|&last| sex(last) == sex(index)));
            (
                Self {
                    people: Some([index; 2]),
                    place: walker.position(1.0),
                    way: walker.forwards(),
                },
                sameness + f32::from(is_busy) + (walker.velocity().y + 1.1).abs(),
            )
        };
        near.map(candidate).collect()
    }

    /// Strangers who are near each other and could swap, from either side. A man and a woman in unlike hats come first.
    fn pairs(catalog: &GameCatalog, street: &Street, shown: &[usize]) -> Vec<(Self, f32)> {
        let walkers = street.walkers();
        let is_free = |&index: &usize| {
            let walker = &walkers[index];
            !street.is_player(index)
                && !walker.keeps_head_covered()
                && !walker.is_seated()
                && walker.velocity().length() < 1.6
                && walker.place().y.abs() < 40.0
        };
        let sex = |index: usize| walkers[index].character().sex(catalog);
        let kinds = |index: usize| {
            street
                .hat(catalog, index)
                .map(|hat| catalog.lines.kinds_of(hat))
        };
        let free: Vec<usize> = (0..walkers.len()).filter(is_free).collect();
        let mut candidates = Vec::new();
        for &one in free.iter().filter(|&&one| walkers[one].has_hat()) {
            for &other in &free {
                let apart = walkers[other].place() - walkers[one].place();
                if !(1.3..3.0).contains(&apart.length()) {
                    continue;
                }
                let place = walkers[one]
                    .position(1.0)
                    .midpoint(walkers[other].position(1.0));
                let cost = 2.0 * f32::from(!walkers[other].has_hat())
                    + f32::from(shown.contains(&one))
                    + f32::from(sex(one) == sex(other))
                    + 1.5 * f32::from(kinds(one) == kinds(other))
                    + 0.3 * apart.length();
                candidates.extend([1.0, -1.0].map(|side| {
                    (
                        Self {
                            people: Some([one, other]),
                            place,
                            way: side * apart.normalize().perp(),
                        },
                        cost,
                    )
                }));
            }
        }
        candidates
    }
}

/// Metres in all by which walls and furniture come within `margin` of the lens, or of the line from it to its target.
fn intrusion(layout: &Layout, camera: &Camera, margin: f32) -> f32 {
    const SAMPLES: u8 = 12;
    let end = camera.eye.move_towards(camera.target, FOREGROUND);
    let at = |sample: u8| {
        let point = camera.eye.lerp(end, f32::from(sample) / f32::from(SAMPLES));
        let gaps = layout.furniture_near(point.xz(), 3.0).filter_map(|piece| {
            let spread = match piece.kind {
                FurnitureKind::Bench | FurnitureKind::Planter if point.y > 1.8 => return None,
                FurnitureKind::Bench | FurnitureKind::Planter => piece.occupant().radius - 0.3,
                FurnitureKind::Tree if point.y > 2.3 => 1.9,
                FurnitureKind::Table if point.y > 1.8 => 0.8,
                _ => piece.occupant().radius,
            };
            Some(piece.occupant().distance(point.xz()) - spread)
        });
        gaps.chain([layout.clearance(point.xz()) - 0.3])
            .map(|gap| (margin - gap).max(0.0))
            .sum::<f32>()
    };
    (0..SAMPLES).map(at).sum()
}
