//! Turns loose triangles into closed solids: welds vertices, makes the winding consistent, and fills holes.

use std::collections::{BTreeMap, HashMap, HashSet};

use glam::{IVec3, Vec3A};

use super::triangle::Triangle;

/// The metres within which two vertices on open edges are one.
const CRACK: f32 = 0.0003;

type IndexedFace = [u32; 3];

/// A connected piece of a mesh. Its faces and patches together are closed, and wound outward.
pub(super) struct MeshPart {
    pub faces: Vec<Triangle>,
    /// A fan across each hole.
    pub patches: Vec<Triangle>,
}

/// One face's use of an edge.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct EdgeUse {
    /// The lower vertex first.
    edge: [u32; 2],
    face: u32,
    /// Whether the face runs from the lower vertex to the higher.
    ascends: bool,
}

/// Splits a mesh, in metres, wherever an edge does not have exactly two faces.
pub(super) fn split(positions: &[Vec3A], faces: &[IndexedFace]) -> Vec<MeshPart> {
    let faces = renumber(faces, &coincident(positions));
    let mut faces = renumber(&faces, &across_cracks(positions, &faces));
    let groups = wind_alike(&mut faces);
    let part = |group: Vec<u32>| {
        let faces: Vec<IndexedFace> = group.iter().map(|&face| faces[face as usize]).collect();
        let mut part = MeshPart {
            patches: patches(positions, &faces),
            faces: faces
                .iter()
                .map(|face| face.map(|corner| positions[corner as usize]))
                .collect(),
        };
        part.turn_outward();
        part
    };
    groups.into_iter().map(part).collect()
}

impl MeshPart {
    fn turn_outward(&mut self) {
        let origin = self.faces[0][0];
        let volume = |&[a, b, c]: &Triangle| f64::from((a - origin).dot((b - a).cross(c - a)));
        if self
            .faces
            .iter()
            .chain(&self.patches)
            .map(volume)
            .sum::<f64>()
            < 0.0
        {
            self.faces
                .iter_mut()
                .chain(&mut self.patches)
                .for_each(|triangle| triangle.reverse());
        }
    }
}

/// For each vertex, the first at the same place, as along a texture seam.
fn coincident(positions: &[Vec3A]) -> Vec<u32> {
    let mut firsts = HashMap::new();
    // Adding 0 turns −0 into 0.
    let bits = |position: Vec3A| (position + 0.0).to_array().map(f32::to_bits);
    positions
        .iter()
        .zip(0..)
        .map(|(&position, index)| *firsts.entry(bits(position)).or_insert(index))
        .collect()
}

/// For each vertex on an open edge, an earlier one within [`CRACK`] of it if there is one. Any other maps to
/// itself.
fn across_cracks(positions: &[Vec3A], faces: &[IndexedFace]) -> Vec<u32> {
    let mut welded: Vec<u32> = (0..positions.len() as u32).collect();
    let mut cells = HashMap::<IVec3, Vec<u32>>::new();
    let mut on_rims: Vec<u32> = by_edge(&sides(faces))
        .filter(|sides| sides.len() == 1)
        .flat_map(|sides| sides[0].edge)
        .collect();
    on_rims.sort_unstable();
    on_rims.dedup();
    for vertex in on_rims {
        let position = positions[vertex as usize];
        let cell = (position / CRACK).floor().as_ivec3();
        let around =
            (0..27).map(|step| cell.wrapping_add(IVec3::new(step % 3, step / 3 % 3, step / 9) - 1));
        let mut earlier = around
            .filter_map(|cell| cells.get(&cell))
            .flatten()
            .copied();
        match earlier.find(|&other| positions[other as usize].distance(position) < CRACK) {
            Some(other) => welded[vertex as usize] = other,
            None => cells.entry(cell).or_default().push(vertex),
        }
    }
    welded
}

/// The faces under new vertex numbers, less those that collapse or repeat another.
fn renumber(faces: &[IndexedFace], numbers: &[u32]) -> Vec<IndexedFace> {
    let mut seen = HashSet::new();
    let is_new = |face: &IndexedFace| {
        let mut sorted = *face;
        sorted.sort_unstable();
        sorted[0] != sorted[1] && sorted[1] != sorted[2] && seen.insert(sorted)
    };
    faces
        .iter()
        .map(|face| face.map(|corner| numbers[corner as usize]))
        .filter(is_new)
        .collect()
}

/// In order of edge.
fn sides(faces: &[IndexedFace]) -> Vec<EdgeUse> {
    let of_face = |(&[a, b, c], face): (&IndexedFace, u32)| {
        [(a, b), (b, c), (c, a)].map(|(from, to)| EdgeUse {
            edge: [from.min(to), from.max(to)],
            face,
            ascends: from < to,
        })
    };
    let mut sides: Vec<EdgeUse> = faces.iter().zip(0..).flat_map(of_face).collect();
    sides.sort_unstable();
    sides
}

fn by_edge(sides: &[EdgeUse]) -> impl Iterator<Item = &[EdgeUse]> {
    sides.chunk_by(|first, second| first.edge == second.edge)
}

/// Winds each face as its neighbours are wound, and returns the faces of each connected group.
fn wind_alike(faces: &mut [IndexedFace]) -> Vec<Vec<u32>> {
    // Each neighbour, and whether it is wound the other way.
    let mut neighbours = vec![[None::<(u32, bool)>; 3]; faces.len()];
    for sides in by_edge(&sides(faces)) {
        let &[first, second] = sides else { continue };
        for (own, other) in [(first, second), (second, first)] {
            let free = neighbours[own.face as usize]
                .iter_mut()
                .find(|slot| slot.is_none());
            *free.expect("a face has three edges") =
                Some((other.face, own.ascends == other.ascends));
        }
    }
    let mut is_reached = vec![false; faces.len()];
    let mut groups = Vec::new();
    for seed in 0..faces.len() as u32 {
        let mut group = Vec::new();
        let mut pending = vec![(seed, false)];
        while let Some((face, is_reversed)) = pending.pop() {
            if std::mem::replace(&mut is_reached[face as usize], true) {
                continue;
            }
            if is_reversed {
                faces[face as usize].reverse();
            }
            group.push(face);
            let next = neighbours[face as usize].into_iter().flatten();
            pending.extend(next.map(|(other, differs)| (other, is_reversed != differs)));
        }
        if !group.is_empty() {
            groups.push(group);
        }
    }
    groups
}

/// Fills each hole with a fan from the middle of its rim, wound as the faces round it are.
fn patches(positions: &[Vec3A], faces: &[IndexedFace]) -> Vec<Triangle> {
    let mut onward = BTreeMap::<u32, Vec<u32>>::new();
    for sides in by_edge(&sides(faces)) {
        let [low, high] = sides[0].edge;
        let surplus: i32 = sides
            .iter()
            .map(|side| if side.ascends { 1 } else { -1 })
            .sum();
        let (from, to) = if surplus > 0 {
            (high, low)
        } else {
            (low, high)
        };
        (0..surplus.abs()).for_each(|_| onward.entry(from).or_default().push(to));
    }
    let mut patches = Vec::new();
    while let Some((&start, _)) = onward.first_key_value() {
        let mut rim = Vec::new();
        let mut pending = vec![start];
        while let Some(from) = pending.pop() {
            for to in onward.remove(&from).unwrap_or_default() {
                rim.push([from, to].map(|vertex| positions[vertex as usize]));
                pending.push(to);
            }
        }
        let hub = rim.iter().map(|[from, _]| *from).sum::<Vec3A>() / rim.len() as f32;
        patches.extend(rim.into_iter().map(|[from, to]| [from, to, hub]));
    }
    patches
}
