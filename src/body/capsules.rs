//! The plainest body there is: a capsule for each bone, as a collider would be.

use glam::{Vec3, Vec3A};

use super::{Chain, Field, Frame, Grid, Layout};
use crate::catalog::Bone;
use crate::catalog::anatomy::BoneSpan;

impl Field {
    /// One bone as a plain capsule, in metres. It is whole: nothing mirrors it.
    pub fn capsule(bone: Bone, from: Vec3, to: Vec3, radius: f32) -> Self {
        const MILLIMETRE: f32 = 0.001;
        let along = (to - from).try_normalize().unwrap_or(Vec3::Y);
        let frame = Frame::new(from, along, along.any_orthonormal_vector(), MILLIMETRE, MILLIMETRE);
        let nominal = radius / MILLIMETRE;
        let grid = Grid::new((0.0, (from.distance(to) / MILLIMETRE).max(0.1)), nominal, nominal / 10.0);
        let layout = Layout {
            name: bone.name().to_owned(),
            link: None,
            frame,
            grid,
            symmetric: false,
            fineness: 1.0,
            bones: vec![BoneSpan { bone, v: 0.0, softness: 0.0, offset: Vec3::ZERO, borrowed: false }],
            atlas: [0.0, 0.0, 1.0, 1.0],
        };
        Self::new(vec![Chain::new(layout, vec![radius; grid.len()])])
    }

    /// A capsule for each bone of both sides, as thick as the flesh is on average at its middle.
    pub fn capsules(&self) -> Vec<Self> {
        let mut capsules = Vec::new();
        for Chain { layout, radii, .. } in &self.chains {
            let (grid, bones) = (&layout.grid, layout.bones.iter().filter(|span| !span.borrowed));
            let ends = bones.clone().skip(1).map(|span| span.v).chain([grid.core.1]);
            for (span, end) in bones.zip(ends) {
                let start = span.v.clamp(grid.core.0, end);
                let section = radii.row(grid.row_at((start + end) / 2.0) as usize);
                let radius = section.iter().sum::<f32>() / section.len() as f32;
                let [from, to] = [start, end].map(|v| layout.frame.place(Vec3::Y * v));
                capsules.push(Self::capsule(span.bone, from.into(), to.into(), radius));
                if !layout.symmetric {
                    let [from, to] = [from, to].map(|end| end * Vec3A::new(-1.0, 1.0, 1.0));
                    capsules.push(Self::capsule(span.bone.mirrored(), from.into(), to.into(), radius));
                }
            }
        }
        capsules
    }
}
