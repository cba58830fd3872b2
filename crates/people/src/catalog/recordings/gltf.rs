//! Reads the nodes and the animations of a glTF file or a VRM animation.

use glam::{Affine3A, Quat, Vec4};
use gltf_json::animation::{Interpolation, Property};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Animation, Root};

use super::roles::bone_named;
use super::source::{Joint, Source};
use crate::catalog::motion_files::MOST_BUFFER_BYTES;
use crate::gltf_file::{Accessors, Container, find, humanoid_bones, local_transform};

/// The keys of one property of one joint.
struct Track {
    joint: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<f32>,
    /// For a cubic spline, three for each time: the slope before, the value, and the slope after.
    values: Vec<Vec4>,
}

/// `buffer` gives a file by its path from this one.
pub(super) fn read(
    bytes: &[u8],
    buffer: impl Fn(&str) -> Result<Vec<u8>, String>,
) -> Result<Source, String> {
    let container = Container::open(bytes)?;
    let root = container.root()?;
    let nodes = parents_first(&root)?;
    let mut joint_of = vec![None; root.nodes.len()];
    for (joint, &(node, _)) in nodes.iter().enumerate() {
        joint_of[node] = Some(joint);
    }
    let joint_of = |node: usize| joint_of.get(node).copied().flatten();
    let rest: Vec<Affine3A> = nodes
        .iter()
        .map(|&(node, _)| Affine3A::from_mat4(local_transform(&root.nodes[node])))
        .collect();
    let joints = nodes.iter().map(|&(node, parent)| Joint {
        name: root.nodes[node].name.clone().unwrap_or_default(),
        parent,
    });
    if root.animations.is_empty() {
        return Source::new(Vec::new(), [], true);
    }
    let mut source = Source::new(joints.collect(), rest.iter().copied(), true)?;
    let stated = humanoid_bones(&container.json).into_iter();
    source
        .named
        .extend(stated.filter_map(|(name, node)| bone_named(&name).zip(joint_of(node))));

    let buffers = container.buffers(&root, buffer, MOST_BUFFER_BYTES)?;
    let accessors = Accessors::new(&root, &buffers);
    let rest: Vec<_> = rest
        .iter()
        .map(Affine3A::to_scale_rotation_translation)
        .collect();
    for (index, animation) in root.animations.iter().enumerate() {
        let tracks = tracks(animation, &accessors, joint_of)
            .map_err(|cause| format!("animation {index}: {cause}"))?;
        let times = || tracks.iter().flat_map(|track| track.times.iter().copied());
        let Some((start, end)) = times().reduce(f32::min).zip(times().reduce(f32::max)) else {
            continue;
        };
        let locals = |seconds: f32| {
            let mut parts = rest.clone();
            for track in &tracks {
                let (part, value) = (&mut parts[track.joint], track.at(start + seconds));
                match track.property {
                    Property::Scale => part.0 = value.truncate(),
                    Property::Rotation => part.1 = Quat::from_vec4(value).normalize(),
                    _ => part.2 = value.truncate(),
                }
            }
            // A node that is scaled to nothing has no rotation.
            let usable = |turn: Quat| {
                if turn.is_finite() {
                    turn
                } else {
                    Quat::IDENTITY
                }
            };
            parts.into_iter().map(move |(scale, turn, at)| {
                Affine3A::from_scale_rotation_translation(scale, usable(turn), at)
            })
        };
        source.add_take(
            animation.name.as_deref().unwrap_or_default(),
            end - start,
            locals,
        )?;
    }
    Ok(source)
}

/// Each node's index, with its parent's place in this list.
fn parents_first(root: &Root) -> Result<Vec<(usize, Option<usize>)>, String> {
    let children = |node: usize| root.nodes[node].children.iter().flatten();
    let mut has_parent = vec![false; root.nodes.len()];
    for &child in (0..root.nodes.len()).flat_map(children) {
        find(&root.nodes, child, "node")?;
        if std::mem::replace(&mut has_parent[child.value()], true) {
            return Err(format!("node {child} has more than one parent"));
        }
    }
    let mut nodes: Vec<_> = (0..root.nodes.len())
        .filter(|&node| !has_parent[node])
        .map(|node| (node, None))
        .collect();
    let mut next = 0;
    while let Some(&(node, _)) = nodes.get(next) {
        nodes.extend(children(node).map(|child| (child.value(), Some(next))));
        next += 1;
    }
    Ok(nodes)
}

fn tracks(
    animation: &Animation,
    accessors: &Accessors,
    joint_of: impl Fn(usize) -> Option<usize>,
) -> Result<Vec<Track>, String> {
    let mut tracks = Vec::new();
    for channel in &animation.channels {
        let sampler = find(&animation.samplers, channel.sampler, "sampler")?;
        let (Some(joint), Valid(property), Valid(interpolation)) = (
            joint_of(channel.target.node.value()),
            channel.target.path,
            sampler.interpolation,
        ) else {
            continue;
        };
        let values: Vec<Vec4> = match property {
            Property::MorphTargetWeights => continue,
            Property::Rotation => accessors
                .read(sampler.output)?
                .into_iter()
                .map(Vec4::from)
                .collect(),
            _ => accessors
                .read(sampler.output)?
                .into_iter()
                .map(|[x, y, z]| Vec4::new(x, y, z, 0.0))
                .collect(),
        };
        let times = accessors.read::<1>(sampler.input)?.into_flattened();
        let wanted = times.len()
            * if interpolation == Interpolation::CubicSpline {
                3
            } else {
                1
            };
        if times.is_empty() || values.len() != wanted {
            return Err(format!(
                "sampler {} has {} times and {} values",
                channel.sampler,
                times.len(),
                values.len()
            ));
        }
        tracks.push(Track {
            joint,
            property,
            interpolation,
            times,
            values,
        });
    }
    Ok(tracks)
}

impl Track {
    /// By appendix C of the glTF specification. A rotation is left for the caller to normalise.
    fn at(&self, time: f32) -> Vec4 {
        let after = self.times.partition_point(|&key| key <= time);
        let (before, after) = (after.saturating_sub(1), after.min(self.times.len() - 1));
        let span = self.times[after] - self.times[before];
        let share = if span > 0.0 {
            (time - self.times[before]) / span
        } else {
            0.0
        };
        match self.interpolation {
            Interpolation::Step => self.values[before],
            Interpolation::Linear if self.property == Property::Rotation => crate::maths::slerp(
                Quat::from_vec4(self.values[before]),
                Quat::from_vec4(self.values[after]),
                share,
            )
            .into(),
            Interpolation::Linear => self.values[before].lerp(self.values[after], share),
            Interpolation::CubicSpline => {
                let [from, leaving, arriving, to] =
                    [3 * before + 1, 3 * before + 2, 3 * after, 3 * after + 1]
                        .map(|key| self.values[key]);
                let left = 1.0 - share;
                from.lerp(to, share * share * (3.0 - 2.0 * share))
                    + span * share * left * (left * leaving - share * arriving)
            }
        }
    }
}
