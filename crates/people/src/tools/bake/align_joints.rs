//! Moves a scan's joints to where Flaneur's own lie under the skin.
//!
//! Rigs disagree by centimetres: a head's joint may be at the nape or between the ears, and a knee's at the kneecap
//! or in the middle. Used as given, the first would put the face inside the scan's head, and the second would leave
//! a kink in the straightened leg.

use std::f32::consts::PI;

use glam::{Mat2, Vec2, Vec3};

use super::config::{JointAlignment, MeasuredSide};
use super::joints::NECK;
use super::scan::Scan;
use super::scan_pose::ScanPose;
use super::skin::ScanSurface;
use crate::body::{Field, Skeleton};
use crate::catalog::anatomy::FIGURE_HEIGHT;
use crate::catalog::{Bone, Side};
use crate::mesher::{self, MeshError};

/// No skin is this many metres from a joint.
const REACH: f32 = 0.3;
/// Moving one joint turns its bones a little, which changes where the next should be, so the alignment is repeated.
const ROUNDS: usize = 3;

/// A body at rest, whose joints are where they should be.
struct ReferenceBody<'a> {
    skeleton: &'a Skeleton,
    skin: ScanSurface,
}

/// Moves the scan's joints until they lie under its skin as those of `skeleton` lie under the surface of `field`.
pub(super) fn align_joints(
    scan: &mut Scan,
    seats: &[JointAlignment],
    skeleton: &Skeleton,
    field: &Field,
) -> Result<(), MeshError> {
    let mesh = mesher::mesh(field, PI / 16.0)?;
    let faces = mesh
        .triangles
        .iter()
        .map(|corners| corners.map(|corner| mesh.vertices[corner as usize].position));
    let reference = ReferenceBody {
        skeleton,
        skin: ScanSurface::new(faces.collect(), Vec::new()),
    };
    let scale = scan.stature / skeleton.stature;
    for bone in NECK {
        scan.joints.starts.insert(
            bone,
            (skeleton.joint(bone) * scale).with_z(scan.joints.at(bone).z),
        );
    }
    for seat in seats.iter().cycle().take(ROUNDS * seats.len()) {
        for side in Side::BOTH {
            let bone = seat.joint.on(side);
            let offset =
                seat.offset * Vec3::new(side.sign(), 1.0, 1.0) * skeleton.stature / FIGURE_HEIGHT;
            let shift = match seat.by {
                MeasuredSide::Front => reference.depth_shift(scan, bone, offset, &[Vec3::Z]),
                MeasuredSide::FrontAndBack => {
                    reference.depth_shift(scan, bone, offset, &[Vec3::Z, -Vec3::Z])
                }
                MeasuredSide::AllRound => reference.centring_shift(scan, bone, offset),
            };
            scan.joints
                .starts
                .insert(bone, scan.joints.at(bone) + shift.unwrap_or_default());
        }
    }
    Ok(())
}

impl ReferenceBody<'_> {
    /// The move along z that makes the distances from a joint to the scan's skin, along `directions`, match the
    /// reference body's. It is the median over a 4 cm square, so that a nose, a fringe or a hole does not bias it.
    fn depth_shift(
        &self,
        scan: &Scan,
        bone: Bone,
        offset: Vec3,
        directions: &[Vec3],
    ) -> Option<Vec3> {
        const SPACING: f32 = 0.01;
        let scale = scan.stature / self.skeleton.stature;
        let patch = (-2..=2)
            .flat_map(|x| (-2..=2).map(move |y| SPACING * Vec3::new(x as f32, y as f32, 0.0)));
        let shift_at = |step: Vec3| {
            let own = self.skeleton.joint(bone) + offset + step;
            let scanned = scan.joints.at(bone) + (offset + step) * scale;
            let shift = |&direction: &Vec3| {
                let ray = REACH * direction;
                Some(ray.z * (scan.skin.exit(scanned, ray)? - scale * self.skin.exit(own, ray)?))
            };
            Some(directions.iter().map(shift).sum::<Option<f32>>()? / directions.len() as f32)
        };
        median(patch.filter_map(shift_at).collect()).map(|shift| shift * Vec3::Z)
    }

    /// The move across a limb that centres the reference body's cross-section in the scan's.
    fn centring_shift(&self, scan: &Scan, bone: Bone, offset: Vec3) -> Option<Vec3> {
        let parent = bone.parent()?;
        let along = (self.skeleton.joint(bone) - self.skeleton.joint(parent)).normalize();
        let own = section_centre(&self.skin, self.skeleton.joint(bone) + offset, along)?;
        let pose = ScanPose::new(self.skeleton, scan).bone(parent);
        let posed = pose.transform_point3(own);
        Some(section_centre(&scan.skin, posed, pose.transform_vector3(along).normalize())? - posed)
    }
}

/// The middle of the cross-section through `point` that is perpendicular to the unit vector `along`: the point that
/// best bisects the chords through it, by least squares.
fn section_centre(skin: &ScanSurface, mut point: Vec3, along: Vec3) -> Option<Vec3> {
    const CHORDS: usize = 16;
    /// A chord this many times the median has run on into another limb.
    const LONGEST: f32 = 1.5;
    struct Chord {
        direction: Vec2,
        ahead: f32,
        behind: f32,
    }
    let (first, second) = along.any_orthonormal_pair();
    let in_space = |flat: Vec2| flat.x * first + flat.y * second;
    for _ in 0..4 {
        let chord = |index: usize| {
            let direction = Vec2::from_angle(PI * index as f32 / CHORDS as f32);
            let reach = |sign: f32| {
                skin.exit(point, sign * REACH * in_space(direction))
                    .map(|share| share * REACH)
            };
            Some(Chord {
                direction,
                ahead: reach(1.0)?,
                behind: reach(-1.0)?,
            })
        };
        let mut chords: Vec<Chord> = (0..CHORDS).filter_map(chord).collect();
        let usual = median(
            chords
                .iter()
                .map(|chord| chord.ahead + chord.behind)
                .collect(),
        )?;
        chords.retain(|chord| chord.ahead + chord.behind < LONGEST * usual);
        if chords.len() < CHORDS / 2 {
            return None;
        }
        let spread = |Chord { direction, .. }: &Chord| {
            Mat2::from_cols(*direction * direction.x, *direction * direction.y)
        };
        let pull: Vec2 = chords
            .iter()
            .map(|chord| chord.direction * (chord.ahead - chord.behind) / 2.0)
            .sum();
        point += in_space(chords.iter().map(spread).sum::<Mat2>().inverse() * pull);
    }
    Some(point)
}

fn median(mut values: Vec<f32>) -> Option<f32> {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
