//! Skirts, coats and wide sleeves that are simulated in every frame.

use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec3A};

use super::binding::{Binding, Lie, Sheet};
use super::drape::{Drape, Pace};
use crate::catalog::{Bone, Side};
use crate::maths::MIRROR;
use crate::model::{Model, Vertex};

/// Seconds in a round, whatever the frame rate.
const ROUND: f32 = 1.0 / 120.0;
/// Time beyond this many rounds in a frame is left out, and the cloth is carried with its wearer through it.
const MOST_ROUNDS: f32 = 6.0;
/// Metres a second. Anything faster is a teleport, which the cloth does not feel.
const TELEPORT: f32 = 12.0;
const PACE: Pace = Pace {
    steps: 4,
    damping: 0.013,
    air: 0.0007,
    is_live: true,
};

type Bones = [Affine3A; Bone::COUNT];

/// One mesh that follows lattices.
#[derive(Clone, Debug)]
struct LooseMesh {
    /// The index of its first vertex among those of all the model's surfaces in turn.
    first: usize,
    vertices: Vec<Vertex>,
    bindings: Vec<Arc<Binding>>,
}

/// One lattice at the end of the last round, in the wearer's frame as it was then. A right sleeve is simulated as its mirror image.
#[derive(Clone, Debug)]
struct LiveSheet {
    sheet: Arc<Sheet>,
    side: Side,
    drape: Drape,
    bones: Bones,
}

/// The loose cloth of one model. Its skirts and coats all follow one lattice, and so cannot cross.
#[derive(Clone, Debug)]
pub struct LiveCloth {
    meshes: Vec<LooseMesh>,
    /// Empty until the first frame.
    sheets: Vec<LiveSheet>,
    /// Where the wearer was at the end of the last round, and the seconds that have passed since.
    transform: Affine3A,
    owed: f32,
}

impl LiveCloth {
    /// `None` if nothing that the model wears is loose enough.
    pub fn new(model: &Model) -> Option<Self> {
        let mut meshes = Vec::new();
        let mut first = 0;
        for surface in model.surfaces() {
            let vertices = &surface.mesh.vertices;
            if surface
                .loose
                .first()
                .is_some_and(|binding| binding.mesh_size == vertices.len())
            {
                meshes.push(LooseMesh {
                    first,
                    vertices: vertices.clone(),
                    bindings: surface.loose.clone(),
                });
            }
            first += vertices.len();
        }
        (!meshes.is_empty()).then_some(Self {
            meshes,
            sheets: Vec::new(),
            transform: Affine3A::IDENTITY,
            owed: ROUND,
        })
    }

    /// How many lattices it steps: one for all skirts and coats, and one for each wide sleeve.
    pub fn lattices(&self) -> usize {
        let bindings = || self.meshes.iter().flat_map(|mesh| &mesh.bindings);
        let sleeves = bindings()
            .filter(|binding| binding.sheet.is_on_limb)
            .count();
        2 * sleeves + usize::from(bindings().count() > sleeves)
    }

    /// Carries on from another, if that is of the very same clothes. Gives whether it is.
    pub fn take_over(&mut self, other: &Self) -> bool {
        let is_same = Arc::ptr_eq(&self.meshes[0].bindings[0], &other.meshes[0].bindings[0]);
        if is_same {
            self.sheets.clone_from(&other.sheets);
            self.transform = other.transform;
            self.owed = other.owed;
        }
        is_same
    }

    /// Lets `seconds` pass, by the end of which the wearer is at `transform`, and `bones` skin them in their own frame.
    pub fn advance(&mut self, transform: Affine3A, bones: &Bones, seconds: f32) {
        if self.sheets.is_empty() {
            self.start(transform, bones);
        }
        self.owed += seconds.max(0.0);
        let rounds = (self.owed / ROUND + 1e-3).floor();
        if rounds == 0.0 {
            return;
        }
        // The difference is taken first, since far from the origin an f32 is coarser than a step's fall.
        let unturn = transform.matrix3.transpose();
        let change = Affine3A {
            matrix3: unturn * self.transform.matrix3,
            translation: unturn * (self.transform.translation - transform.translation),
        };
        let is_felt = rounds <= MOST_ROUNDS
            && change.translation.length() < TELEPORT * self.owed
            && change.matrix3.z_axis.dot(Vec3A::Z) > 0.7;
        for sheet in &mut self.sheets {
            sheet.advance(is_felt.then_some(change), bones, rounds.min(MOST_ROUNDS));
        }
        self.owed = (self.owed - rounds * ROUND).clamp(0.0, ROUND);
        self.transform = transform;
    }

    fn start(&mut self, transform: Affine3A, bones: &Bones) {
        self.transform = transform;
        for binding in self.meshes.iter().flat_map(|mesh| &mesh.bindings) {
            let sheet = &binding.sheet;
            if self
                .sheets
                .iter()
                .any(|live| Arc::ptr_eq(&live.sheet, sheet))
            {
                continue;
            }
            for &side in &Side::BOTH[..1 + usize::from(sheet.is_on_limb)] {
                let bones = as_on_left(side, bones);
                let drape = match sheet.is_on_limb {
                    true => Drape::new(&sheet.pattern, &bones),
                    false => Drape::with_set_folds(&sheet.pattern, &sheet.standing, &bones),
                };
                self.sheets.push(LiveSheet {
                    sheet: Arc::clone(sheet),
                    side,
                    drape,
                    bones,
                });
            }
        }
    }

    /// Each mesh's first vertex among all the model's, and its vertices in the rest pose, `share` of the way to the live shape.
    /// The correctives that [`Corrective::is_loose`](crate::model::Corrective::is_loose) should have the rest of the way.
    pub fn vertices(&self, share: f32) -> impl Iterator<Item = (usize, Vec<Vertex>)> {
        let lie = |live: &LiveSheet| Lie::new(&live.sheet.pattern.tube, live.drape.points());
        let lies: Vec<Lie> = self.sheets.iter().map(lie).collect();
        self.meshes.iter().map(move |mesh| {
            let mut vertices = mesh.vertices.clone();
            for (live, lie) in self.sheets.iter().zip(&lies) {
                let own = mesh
                    .bindings
                    .iter()
                    .filter(|binding| Arc::ptr_eq(&binding.sheet, &live.sheet));
                for binding in own {
                    for (vertex, shift) in binding.shifts(lie, &live.bones, &mesh.vertices) {
                        match live.side {
                            Side::Left => shift.apply(share, &mut vertices[vertex as usize]),
                            Side::Right => shift
                                .mirrored()
                                .apply(share, &mut vertices[(vertex + binding.half) as usize]),
                        }
                    }
                }
            }
            (mesh.first, vertices)
        })
    }
}

impl LiveSheet {
    /// `change` carries the wearer's last frame into their present one. Without it the cloth is carried along.
    fn advance(&mut self, change: Option<Affine3A>, bones: &Bones, rounds: f32) {
        let bones = as_on_left(self.side, bones);
        if let Some(change) = change {
            let change = if self.side == Side::Left {
                change
            } else {
                mirrored(change)
            };
            self.drape.transform(change);
            self.bones = self.bones.map(|bone| change * bone);
        }
        for round in 1..=rounds as u32 {
            let share = round as f32 / rounds;
            let between: Bones = std::array::from_fn(|bone| Affine3A {
                matrix3: self.bones[bone].matrix3 * (1.0 - share) + bones[bone].matrix3 * share,
                translation: self.bones[bone]
                    .translation
                    .lerp(bones[bone].translation, share),
            });
            self.drape
                .advance(&self.sheet.pattern, &self.sheet.colliders, &between, PACE);
        }
        self.bones = bones;
    }
}

fn as_on_left(side: Side, bones: &Bones) -> Bones {
    match side {
        Side::Left => *bones,
        Side::Right => Bone::ALL.map(|bone| mirrored(bones[bone.mirrored() as usize])),
    }
}

/// The same motion, seen in a mirror at x = 0.
fn mirrored(motion: Affine3A) -> Affine3A {
    let mirror = Mat3A::from_diagonal(MIRROR);
    Affine3A {
        matrix3: mirror * motion.matrix3 * mirror,
        translation: mirror * motion.translation,
    }
}
