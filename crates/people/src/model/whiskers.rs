//! Gives a beard, a moustache or heavy brows an outline: small tufts that stand out of the paint.
//!
//! The paint says where they grow and in what colour, so they suit any formula. Each tuft moves as the skin at its root
//! does, with the jaw and in every shape.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::{Hair, Mesh, Surface, Vertex, VertexMorph, hair};
use crate::body::Head;
use crate::catalog::{HairColour, Shapes};
use crate::maths::{hash, mix, smoothstep};
use crate::paint::{FacePaint, LOCK_SLOTS, SurfacePoint};

/// The kind of strand that they are made of. Without it there are none.
const STRANDS: &str = "whiskers";
/// There are none at a coarser θ.
const COARSEST: f32 = std::f32::consts::PI / 11.0;
/// The height in head space, in millimetres, that parts the brows from the beard.
const BELOW_BROWS: f32 = 4.0;
/// A shape that moves a root by fewer metres than this leaves its tuft alone, which keeps exports small.
const LEAST_MOVE: f32 = 1.1e-3;

/// One kind of tuft. Millimetres, in head space.
struct Growth {
    /// The corners of the box that it may grow in, on the left side.
    within: [Vec3; 2],
    /// The skin for each tuft, in mm².
    area: f32,
    width: f32,
    length: f32,
    /// The way that it lies at a point on the left side, and its length there as a share of `length`.
    lie: fn(Vec3) -> (Vec3, f32),
    /// How far each strays from that way, as a share of it.
    chaos: f32,
}

/// A place on the skin: the corners of a triangle, and the share of each.
struct Root<'a> {
    skin: &'a Surface,
    corners: [(u32, f32); 3],
}

impl Root<'_> {
    fn blend<T: std::iter::Sum + std::ops::Mul<f32, Output = T>>(
        &self,
        of: impl Fn(u32, &Vertex) -> T,
    ) -> T {
        let each = |(corner, share): (u32, f32)| {
            of(corner, &self.skin.mesh.vertices[corner as usize]) * share
        };
        self.corners.into_iter().map(each).sum()
    }

    fn point(&self) -> SurfacePoint {
        SurfacePoint {
            position: self.blend(|_, vertex| vertex.position),
            uv: self.blend(|_, vertex| vertex.uv),
            openness: self.blend(|_, vertex| vertex.openness),
            size: 0.001,
            ..SurfacePoint::default()
        }
    }
}

/// A surface for the beard and one for the brows, if they are grown enough. `skins` are the painted ones of a modelled face.
/// The beard of someone whose hair `is_coiled` is shorter, and lies every way.
pub(super) fn grow(
    shapes: &Shapes,
    head: &Head,
    skins: &[Surface],
    skin_colour: Vec3,
    is_coiled: bool,
    theta: f32,
) -> Vec<Surface> {
    if theta > COARSEST || !shapes.grooming.strands.contains_key(STRANDS) {
        return Vec::new();
    }
    let features = &head.features;
    let beard = (features.beard > 0.7 && features.beard_length >= 2.0).then(|| Growth {
        within: [Vec3::new(0.0, -165.0, 8.0), Vec3::new(100.0, -12.0, 160.0)],
        area: 19.0 + 1.4 * features.beard_length,
        width: 4.4 + 0.22 * features.beard_length,
        length: (5.0 + 0.8 * features.beard_length) * if is_coiled { 0.6 } else { 1.0 },
        chaos: if is_coiled { 1.1 } else { 0.16 },
        lie: |point| {
            let on_lip = smoothstep(-82.0, -66.0, point.y) * smoothstep(70.0, 88.0, point.z);
            let way = Vec3::new(
                mix(-0.15, 0.09 * point.x.min(16.0), on_lip),
                -1.0,
                0.3 * (1.0 - on_lip),
            );
            (
                way,
                mix(
                    mix(0.45, 1.0, smoothstep(-45.0, -100.0, point.y)),
                    0.3,
                    on_lip,
                ),
            )
        },
    });
    let brows = (features.brow_bushy > 0.8).then(|| Growth {
        within: [
            Vec3::new(0.0, BELOW_BROWS, 55.0),
            Vec3::new(66.0, 34.0, 160.0),
        ],
        area: 11.0,
        width: 2.8,
        length: 2.5 + 4.5 * features.brow_bushy,
        chaos: 0.16,
        lie: |point| {
            (
                Vec3::new(1.0, mix(1.1, -0.1, smoothstep(10.0, 42.0, point.x)), 0.0),
                1.0,
            )
        },
    });
    let tufted = |growth: Growth| growth.surface(shapes, skins, skin_colour);
    [beard, brows]
        .into_iter()
        .flatten()
        .filter_map(tufted)
        .collect()
}

impl Growth {
    /// Places spread over the part of a skin that is in the box.
    fn roots<'a>(&self, skin: &'a Surface, paint: &FacePaint) -> Vec<Root<'a>> {
        let mut roots = Vec::new();
        let mut owed = 0.5;
        for (corners, seed) in skin.mesh.triangles.iter().zip((0..).step_by(64)) {
            let [a, b, c] = corners.map(|corner| {
                paint
                    .to_head
                    .transform_point3(skin.mesh.vertices[corner as usize].position)
            });
            let left = a.with_x(a.x.abs());
            if left.clamp(self.within[0], self.within[1]) != left {
                continue;
            }
            owed += 0.5 * (b - a).cross(c - a).length() / self.area;
            for draw in (seed..).step_by(2).take(owed as usize) {
                let (out, along) = (hash(draw).sqrt(), hash(draw + 1));
                let shares = [1.0 - out, out * along, out * (1.0 - along)];
                roots.push(Root {
                    skin,
                    corners: [0, 1, 2].map(|corner| (corners[corner], shares[corner])),
                });
            }
            owed = owed.fract();
        }
        roots
    }

    fn surface(&self, shapes: &Shapes, skins: &[Surface], skin_colour: Vec3) -> Option<Surface> {
        let mut mesh = Mesh::default();
        let mut moves: BTreeMap<&str, Vec<(u32, Vec3, Vec3)>> = BTreeMap::new();
        let mut colour = Vec3::ZERO;
        for skin in skins {
            let paint = skin.material.face()?;
            let mut roots = self.roots(skin, paint);
            let mut hairs = paint
                .hair_at(roots.iter().map(|root| (root.point(), skin_colour)))
                .into_iter();
            roots.retain(|_| {
                hairs
                    .next()
                    .flatten()
                    .inspect(|&own| colour += own)
                    .is_some()
            });
            let first = mesh.vertices.len() as u32;
            roots
                .iter()
                .for_each(|root| self.add_tuft(root, paint, &mut mesh));
            for (name, morph) in &skin.morphs {
                let changes: BTreeMap<u32, Vec3> = morph
                    .changes()
                    .map(|(vertex, moved, _)| (vertex, moved))
                    .collect();
                for (root, tuft) in roots.iter().zip((first..).step_by(3)) {
                    let moved =
                        root.blend(|corner, _| changes.get(&corner).copied().unwrap_or_default());
                    if moved.length() >= LEAST_MOVE {
                        let corners = (tuft..tuft + 3).map(|vertex| (vertex, moved, Vec3::ZERO));
                        moves.entry(name).or_default().extend(corners);
                    }
                }
            }
        }
        let count = Some(mesh.triangles.len()).filter(|&count| count > 0)?;
        let colour = HairColour::about(colour / count as f32);
        let morphs = moves
            .into_iter()
            .map(|(name, changes)| (name.into(), VertexMorph::new(&changes)));
        Some(Surface {
            morphs: morphs.collect(),
            ..Surface::new(mesh, hair::material(shapes, STRANDS, colour, None))
        })
    }

    /// Adds one pointed triangle, lit as the skin under it is.
    fn add_tuft(&self, root: &Root, paint: &FacePaint, mesh: &mut Mesh) {
        let first = mesh.vertices.len() as u32;
        let draw = |which: i32| 2.0 * hash(3 * first as i32 + which) - 1.0;
        let (nearest, _) = root
            .corners
            .into_iter()
            .fold((0, 0.0), |a, b| if b.1 > a.1 { b } else { a });
        let place = root.point().position;
        let normal = root.blend(|_, vertex| vertex.normal).normalize_or(Vec3::Z);
        let point = paint.to_head.transform_point3(place);
        let (way, share) = (self.lie)(point.with_x(point.x.abs()));
        let way = way.with_x(way.x * point.x.signum())
            + self.chaos * Vec3::new(draw(0), draw(1), draw(2));
        let along = way
            .reject_from_normalized(normal)
            .normalize_or(normal.any_orthonormal_vector());
        let millimetre = paint.to_head.matrix3.x_axis.x.recip();
        let across = along.cross(normal) * 0.5 * self.width * millimetre;
        let length = self.length * share * (1.0 + 0.3 * draw(3)) * millimetre;
        let base = place - 0.25 * length * along + 0.2 * millimetre * normal;
        // Under the chin it hangs, where elsewhere it lies along the skin.
        let tip = place
            + length
                * (0.75 * along
                    + (0.17 + 0.2 * self.chaos + 0.06 * draw(4) + 0.4 * (-normal.y).max(0.0))
                        * normal);
        let slot = (first as usize / 3 % LOCK_SLOTS) as f32;
        let corners = [
            (base - across, 0.1, 0.0),
            (tip, 0.5, 1.0),
            (base + across, 0.9, 0.0),
        ];
        mesh.vertices
            .extend(corners.map(|(position, u, out)| Vertex {
                position,
                normal,
                tangent: along.extend(1.0).into(),
                uv: Vec2::new((slot + u) / LOCK_SLOTS as f32, 0.2 * out + draw(5)),
                pattern_uv: Vec2::new(Hair::thinned(mix(0.5, 0.8, out)), 0.0),
                openness: mix(0.9, 1.0, out),
                ..root.skin.mesh.vertices[nearest as usize]
            }));
        mesh.triangles.push([first + 1, first, first + 2]);
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use crate::catalog::{Bone, Catalog, Expression, FaceShape};
    use crate::character::Character;
    use crate::model::{Material, Model};

    #[test]
    fn only_a_grown_beard_has_tufts_and_those_on_the_chin_drop_with_the_jaw() {
        let catalog = Catalog::built_in().unwrap();
        let grown = |beard: &str| {
            let mut man = Character::preset(&catalog, "male_white", None).unwrap();
            man.set_layer(&catalog, "brows_fine").unwrap();
            man.set_layer(&catalog, beard).unwrap();
            Model::bare(&catalog, &man.look(&catalog), PI / 12.0).unwrap()
        };
        let heights = |model: &Model| -> Vec<f32> {
            let tufts = model
                .surfaces()
                .filter(|surface| matches!(surface.material, Material::Hair(_)));
            let eyes = model.skeleton.joint(Bone::LeftEye).y;
            tufts
                .flat_map(|surface| &surface.mesh.vertices)
                .map(|vertex| vertex.position.y - eyes)
                .collect()
        };
        assert!(heights(&grown("beard_stubble")).is_empty());
        let goatee = grown("beard_goatee");
        let mut open = Expression::NEUTRAL;
        open[FaceShape::JawOpen] = 1.0;
        let [closed, open] = [heights(&goatee), heights(&goatee.with_expression(open))];
        assert!(closed.len() > 60 && closed.iter().all(|&height| height < -0.07));
        assert!(
            closed
                .iter()
                .zip(open)
                .all(|(closed, open)| closed - open > 0.008)
        );
    }
}
