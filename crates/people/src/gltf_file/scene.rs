//! The triangles of a glTF scene as a viewer shows it before any clip plays, with default blend shapes and skins applied.

use glam::{Mat4, Vec3};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, Node, Root};

use super::{Accessors, find, local_transform};

/// Extensions that store vertices in a form that is not read here.
const COMPRESSIONS: [&str; 3] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
];

pub(crate) struct Scene<'a> {
    root: &'a Root,
    /// Each node's transform to world space, or `None` if it is not shown.
    pub placements: Vec<Option<Mat4>>,
}

/// One primitive of one node.
pub(crate) struct Shown<'a> {
    pub primitive: &'a Primitive,
    /// The transform that placed it, unless a skin did.
    pub placement: Option<Mat4>,
    /// In world space, and finite.
    pub positions: Vec<Vec3>,
    /// Indices into `positions`. A mirrored node's are left wound as they are stored.
    pub triangles: Vec<[u32; 3]>,
}

impl<'a> Scene<'a> {
    pub fn new(root: &'a Root) -> Result<Self, String> {
        if let Some(name) = root
            .extensions_required
            .iter()
            .find(|name| COMPRESSIONS.contains(&name.as_str()))
        {
            return Err(format!(
                "its meshes are compressed with {name}; export it without compression"
            ));
        }
        Ok(Self {
            root,
            placements: placements(root)?,
        })
    }

    /// Gives `take` each primitive in turn. An error is its place and cause.
    pub fn show(
        &self,
        accessors: &Accessors,
        mut take: impl FnMut(Shown) -> Result<(), String>,
    ) -> Result<(), String> {
        for (index, (node, &placement)) in self.root.nodes.iter().zip(&self.placements).enumerate()
        {
            if let Some(placement) = placement {
                let instance = NodeInstance {
                    root: self.root,
                    accessors,
                    placements: &self.placements,
                    node,
                    placement,
                };
                instance
                    .show(&mut take)
                    .map_err(|cause| format!("node {index}: {cause}"))?;
            }
        }
        Ok(())
    }
}

fn placements(root: &Root) -> Result<Vec<Option<Mat4>>, String> {
    let scene = find(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?;
    let mut placements = vec![None; root.nodes.len()];
    let mut pending: Vec<_> = scene
        .nodes
        .iter()
        .map(|&node| (node, Mat4::IDENTITY))
        .collect();
    while let Some((index, parent)) = pending.pop() {
        let node = find(&root.nodes, index, "node")?;
        let placement = parent * local_transform(node);
        if placements[index.value()].replace(placement).is_some() {
            return Err(format!("node {index} has more than one parent"));
        }
        pending.extend(
            node.children
                .iter()
                .flatten()
                .map(|&child| (child, placement)),
        );
    }
    Ok(placements)
}

/// One node of the scene, with all that is needed to put its mesh in world space.
struct NodeInstance<'a> {
    root: &'a Root,
    accessors: &'a Accessors<'a>,
    placements: &'a [Option<Mat4>],
    node: &'a Node,
    placement: Mat4,
}

impl NodeInstance<'_> {
    fn show(&self, take: &mut impl FnMut(Shown) -> Result<(), String>) -> Result<(), String> {
        let Some(mesh) = self.node.mesh else {
            return Ok(());
        };
        let mesh = find(&self.root.meshes, mesh, "mesh")?;
        let shape_weights = self
            .node
            .weights
            .as_deref()
            .or(mesh.weights.as_deref())
            .unwrap_or_default();
        let joint_transforms = self.joint_transforms()?;
        for primitive in &mesh.primitives {
            let shaped = self.shaped(primitive, shape_weights)?;
            let positions = self.posed(primitive, &shaped, &joint_transforms)?;
            if !positions.iter().all(|position| position.is_finite()) {
                return Err("a vertex is not a finite number".into());
            }
            take(Shown {
                primitive,
                placement: joint_transforms.is_empty().then_some(self.placement),
                triangles: self.triangles(primitive, positions.len() as u32)?,
                positions,
            })?;
        }
        Ok(())
    }

    /// From the mesh's space to world space, by each joint of the node's skin.
    fn joint_transforms(&self) -> Result<Vec<Mat4>, String> {
        let Some(skin) = self.node.skin else {
            return Ok(Vec::new());
        };
        let skin = find(&self.root.skins, skin, "skin")?;
        let unbinds = match skin.inverse_bind_matrices {
            Some(accessor) => self
                .accessors
                .read(accessor)?
                .iter()
                .map(Mat4::from_cols_array)
                .collect(),
            None => vec![Mat4::IDENTITY; skin.joints.len()],
        };
        let transform = |(joint, unbind): (&Index<Node>, Mat4)| {
            let placement = self.placements.get(joint.value()).copied().flatten();
            Ok(placement.ok_or(format!("its joint, node {joint}, is not in the scene"))? * unbind)
        };
        skin.joints.iter().zip(unbinds).map(transform).collect()
    }

    fn shaped(&self, primitive: &Primitive, weights: &[f32]) -> Result<Vec<Vec3>, String> {
        let accessor = primitive
            .attributes
            .get(&Valid(Semantic::Positions))
            .ok_or("it has no POSITION")?;
        let mut positions: Vec<Vec3> = self
            .accessors
            .read(*accessor)?
            .into_iter()
            .map(Vec3::from)
            .collect();
        for (target, &weight) in primitive.targets.iter().flatten().zip(weights) {
            let Some(accessor) = target.positions.filter(|_| weight != 0.0) else {
                continue;
            };
            for (position, offset) in positions.iter_mut().zip(self.accessors.read(accessor)?) {
                *position += weight * Vec3::from(offset);
            }
        }
        Ok(positions)
    }

    /// A skinned vertex follows its joints alone, and any other its node.
    fn posed(
        &self,
        primitive: &Primitive,
        positions: &[Vec3],
        transforms: &[Mat4],
    ) -> Result<Vec<Vec3>, String> {
        let attribute = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
        let sets = (0..).map_while(|set| {
            attribute(Semantic::Joints(set)).zip(attribute(Semantic::Weights(set)))
        });
        let mut sums = vec![Vec3::ZERO; positions.len()];
        let mut totals = vec![0.0; positions.len()];
        for (joints, weights) in sets.filter(|_| !transforms.is_empty()) {
            let influences = self
                .accessors
                .read::<4>(joints)?
                .into_iter()
                .zip(self.accessors.read::<4>(weights)?);
            for (vertex, (joints, weights)) in influences.take(positions.len()).enumerate() {
                for (joint, weight) in joints
                    .into_iter()
                    .zip(weights)
                    .filter(|(_, weight)| *weight > 0.0)
                {
                    let missing =
                        || format!("vertex {vertex} follows joint {joint}, which its skin lacks");
                    let transform = transforms.get(joint as usize).ok_or_else(missing)?;
                    sums[vertex] += weight * transform.transform_point3(positions[vertex]);
                    totals[vertex] += weight;
                }
            }
        }
        let place = |vertex: usize| match totals[vertex] {
            0.0 => self.placement.transform_point3(positions[vertex]),
            total => sums[vertex] / total,
        };
        Ok((0..positions.len()).map(place).collect())
    }

    /// Points and lines give none.
    fn triangles(&self, primitive: &Primitive, vertices: u32) -> Result<Vec<[u32; 3]>, String> {
        // An f32 holds every index up to the limit exactly.
        let corners: Vec<u32> = match primitive.indices {
            Some(accessor) => self
                .accessors
                .read(accessor)?
                .into_iter()
                .map(|[index]| index as u32)
                .collect(),
            None => (0..vertices).collect(),
        };
        if let Some(corner) = corners.iter().find(|&&corner| corner >= vertices) {
            return Err(format!(
                "a triangle names vertex {corner}, but there are {vertices}"
            ));
        }
        Ok(match primitive.mode {
            Valid(Mode::Triangles) => corners.as_chunks().0.to_vec(),
            Valid(Mode::TriangleStrip) => corners
                .windows(3)
                .map(|three| [three[0], three[1], three[2]])
                .collect(),
            Valid(Mode::TriangleFan) => corners
                .windows(2)
                .skip(1)
                .map(|edge| [corners[0], edge[0], edge[1]])
                .collect(),
            _ => Vec::new(),
        })
    }
}
