//! Modders' own meshes: the glTF files that the pieces of hats, accessories and props name.

mod finish;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::BTreeMap;

use flaneur_format::names;
use glam::{Mat3, Vec2, Vec3};
use gltf_json::mesh::Semantic;
use gltf_json::validation::Checked::Valid;

use self::finish::Finishes;
pub(crate) use self::finish::ImportedFinish;
use super::piece::Piece;
use crate::catalog::motion_files::MOST_BUFFER_BYTES;
use crate::catalog::pictures::Pictures;
use crate::catalog::{ContentError, Files, budget};
use crate::gltf_file::{Accessors, Container, Scene, Shown};

const MOST_MATERIALS: usize = 16;
/// Metres. Nothing larger is worn, so a file that is must be in other units.
const LONGEST_REACH: f32 = 3.0;

/// A file's scene, in its own axes. Millimetres.
#[derive(Debug)]
pub(crate) struct ImportedMesh {
    /// One for each material.
    pub parts: Vec<ImportedPart>,
    /// The origin of each named node.
    nodes: Vec<(String, Vec3)>,
}

#[derive(Debug, Default)]
pub(crate) struct ImportedPart {
    pub points: Vec<ImportedPoint>,
    /// Counter-clockwise from outside.
    pub triangles: Vec<[usize; 3]>,
    pub finish: ImportedFinish,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ImportedPoint {
    pub position: Vec3,
    pub normal: Vec3,
    /// In its finish's picture, from 0 to 1.
    pub uv: Vec2,
}

/// A triangle's corner as the file has it.
#[derive(Clone, Copy)]
struct Corner {
    point: ImportedPoint,
    /// Linear RGB.
    colour: Vec3,
}

impl ImportedMesh {
    /// Where the node called `name` is.
    pub fn pin(&self, name: &str) -> Option<Vec3> {
        let mut nodes = self.nodes.iter();
        nodes.find_map(|(own, place)| names::same(own, name).then_some(*place))
    }

    fn triangles(&self) -> usize {
        self.parts.iter().map(|part| part.triangles.len()).sum()
    }
}

/// Every mesh that the pieces of `shapes` name, by its file's name. Each shape comes with the name of its own file.
pub(super) fn load<'a>(
    files: &Files,
    pictures: &Pictures,
    shapes: impl Iterator<Item = (&'a String, &'a [Piece])>,
) -> Result<BTreeMap<String, ImportedMesh>, ContentError> {
    let mut meshes = BTreeMap::new();
    let mut in_all = 0;
    for (shape, pieces) in shapes {
        let mut worn = 0;
        for (index, piece) in pieces.iter().enumerate() {
            let Some(name) = piece.mesh.as_deref().map(Files::name_in) else {
                continue;
            };
            let refuse = |cause: String| files.error(shape, format!("pieces[{index}]"), cause);
            if !meshes.contains_key(&name) {
                let known = || {
                    files
                        .names_ending(".glb")
                        .chain(files.names_ending(".gltf"))
                };
                if !known().any(|known| known == name) {
                    return Err(refuse(names::unknown("glTF file", &name, known())));
                }
                let fault = |cause| files.error(&name, "", cause);
                let mesh = read(files.bytes(&name)?, files, pictures).map_err(fault)?;
                in_all += mesh.triangles();
                budget::IMPORTED_TRIANGLES.check(in_all).map_err(fault)?;
                meshes.insert(name.clone(), mesh);
            }
            let mesh = &meshes[&name];
            worn += mesh.triangles() * piece.copies * (1 + usize::from(piece.mirrored));
            budget::WORN_TRIANGLES.check(worn).map_err(refuse)?;
            check_fit(mesh, piece).map_err(refuse)?;
        }
    }
    Ok(meshes)
}

fn check_fit(mesh: &ImportedMesh, piece: &Piece) -> Result<(), String> {
    let nodes = || mesh.nodes.iter().map(|(name, _)| name.as_str());
    let pin = |name: &String| {
        mesh.pin(name)
            .ok_or_else(|| names::unknown("node", name, nodes()))
    };
    let pins: Vec<Vec3> = piece.pins.iter().map(pin).collect::<Result<_, _>>()?;
    let origin = pins.first().copied().unwrap_or_default();
    let points = mesh.parts.iter().flat_map(|part| &part.points);
    let reach = points
        .map(|point| ((point.position - origin) * piece.size).length())
        .fold(0.0, f32::max);
    let span = pins
        .iter()
        .map(|pin| pin.distance(origin))
        .fold(0.0, f32::max);
    match pins.len() {
        0 | 1 if reach > 1000.0 * LONGEST_REACH => Err(format!(
            "the mesh reaches {:.1} m from its place, and the limit is {LONGEST_REACH} m; scale it to metres, or give it two or more pins",
            0.001 * reach
        )),
        2.. if span <= 0.01 * reach => Err("its pins are all at one place".into()),
        _ => Ok(()),
    }
}

/// An error is its place and cause.
fn read(bytes: &[u8], files: &Files, pictures: &Pictures) -> Result<ImportedMesh, String> {
    if bytes.is_empty() {
        return Err("it is empty, or over the limit of 64 MiB".into());
    }
    let container = Container::open(bytes)?;
    let root = container.root()?;
    let scene = Scene::new(&root)?;
    let buffers = container.buffers(&root, |path| files.beside(path), MOST_BUFFER_BYTES)?;
    let accessors = Accessors::new(&root, &buffers);
    let finishes = Finishes::new(&container, &root, &accessors, files, pictures)?;
    let mut by_material = BTreeMap::<Option<usize>, Vec<[Corner; 3]>>::new();
    let mut count = 0;
    scene.show(&accessors, |shown| {
        count += shown.triangles.len();
        budget::WORN_TRIANGLES.check(count)?;
        let material = shown.primitive.material.map(|index| index.value());
        if !shown.triangles.is_empty() {
            let corners = corners(&shown, &accessors, finishes.uv_set(material))?;
            by_material.entry(material).or_default().extend(corners);
        }
        Ok(())
    })?;
    match by_material.len() {
        0 => return Err("its scene has no triangles".into()),
        1..=MOST_MATERIALS => {}
        count => {
            return Err(format!(
                "it uses {count} materials, and the limit is {MOST_MATERIALS}"
            ));
        }
    }
    let part = |(material, mut triangles): (Option<usize>, Vec<[Corner; 3]>)| {
        let finish = finishes.paint(material, &mut triangles);
        Ok(welded(
            &triangles,
            finish
                .map_err(|cause| format!("material {}: {cause}", material.unwrap_or_default()))?,
        ))
    };
    let nodes = root.nodes.iter().zip(&scene.placements);
    let nodes = nodes.filter_map(|(node, &placement)| {
        Some((node.name.clone()?, 1000.0 * placement?.w_axis.truncate()))
    });
    Ok(ImportedMesh {
        parts: by_material
            .into_iter()
            .map(part)
            .collect::<Result<_, String>>()?,
        nodes: nodes.filter(|(_, place)| place.is_finite()).collect(),
    })
}

fn corners(shown: &Shown, accessors: &Accessors, uv_set: u32) -> Result<Vec<[Corner; 3]>, String> {
    let attribute = |semantic| shown.primitive.attributes.get(&Valid(semantic)).copied();
    let uvs = attribute(Semantic::TexCoords(uv_set))
        .map(|array| accessors.read::<2>(array))
        .transpose()?;
    let normals = attribute(Semantic::Normals)
        .map(|array| accessors.read::<3>(array))
        .transpose()?;
    let colours = attribute(Semantic::Colors(0)).map(|array| {
        let without_alpha = |colours: Vec<[f32; 4]>| {
            colours
                .iter()
                .map(|&[red, green, blue, _]| [red, green, blue])
                .collect()
        };
        accessors
            .read::<3>(array)
            .or_else(|_| accessors.read::<4>(array).map(without_alpha))
    });
    let colours = colours.transpose()?;
    let linear = shown.placement.map_or(Mat3::IDENTITY, Mat3::from_mat4);
    let turn = linear.inverse().transpose();
    let triangle = |&[a, b, c]: &[u32; 3]| {
        let indices = if linear.determinant() < 0.0 {
            [a, c, b]
        } else {
            [a, b, c]
        }
        .map(|index| index as usize);
        let [a, b, c] = indices.map(|index| shown.positions[index]);
        let flat = (b - a).cross(c - a).normalize_or(Vec3::Y);
        indices.map(|index| Corner {
            point: ImportedPoint {
                position: 1000.0 * shown.positions[index],
                normal: element(&normals, index).map_or(flat, |normal| {
                    (turn * Vec3::from(normal)).normalize_or(flat)
                }),
                uv: element(&uvs, index).map_or(Vec2::ZERO, Vec2::from),
            },
            colour: element(&colours, index).map_or(Vec3::ONE, Vec3::from),
        })
    };
    Ok(shown.triangles.iter().map(triangle).collect())
}

fn element<const N: usize>(array: &Option<Vec<[f32; N]>>, index: usize) -> Option<[f32; N]> {
    let element = *array.as_ref()?.get(index)?;
    element
        .iter()
        .all(|number| number.is_finite())
        .then_some(element)
}

/// Corners that are the same in every way become one point.
fn welded(triangles: &[[Corner; 3]], finish: ImportedFinish) -> ImportedPart {
    let mut points = Vec::new();
    let mut known = BTreeMap::new();
    let mut index = |Corner { point, .. }| {
        let key = [point.position, point.normal, point.uv.extend(0.0)]
            .map(|part| part.to_array().map(f32::to_bits));
        *known.entry(key).or_insert_with(|| {
            points.push(point);
            points.len() - 1
        })
    };
    let triangles = triangles
        .iter()
        .map(|corners| corners.map(&mut index))
        .collect();
    ImportedPart {
        points,
        triangles,
        finish,
    }
}
