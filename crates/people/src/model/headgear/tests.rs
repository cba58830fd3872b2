use std::f32::consts::PI;
use std::sync::Arc;

use super::*;
use crate::body::tests::{body, shapes};
use crate::body::{Field, Head, Resolution};
use crate::catalog::{Bone, Catalog};
use crate::character::Character;
use crate::mesher;
use crate::model::head::fibonacci_sphere;
use crate::model::{Model, Vertex, atlas};
use crate::motion::{Clip, Pace};

const THETAS: [f32; 4] = [PI / 16.0, PI / 8.0, PI / 4.0, PI / 2.0];

fn item(mesh: &str) -> WornShape {
    WornShape {
        item: mesh.into(),
        mesh: mesh.into(),
        dyes: [Vec3::ONE; 3],
        ..WornShape::default()
    }
}

struct Wearer {
    body: Body,
    field: Field,
    skin: Mesh,
}

impl Wearer {
    fn new(weights: &[(&str, f32)]) -> Self {
        let body = body(weights);
        let field = body.field(shapes(), Resolution::for_theta(PI / 6.0));
        let skin = atlas::mesh(&mesher::shell(&field, PI / 6.0).unwrap(), &field, &field);
        Self { body, field, skin }
    }

    fn wearing(&self, meshes: &[&str], theta: f32) -> Headgear {
        let look = Look {
            worn: meshes.iter().map(|mesh| item(mesh)).collect(),
            ..Look::default()
        };
        Headgear::grow(
            shapes(),
            &self.body,
            &self.body.head(shapes()),
            (&self.skin, &[]),
            &look,
            theta,
        )
    }
}

fn vertices(part: &Part) -> impl Iterator<Item = &Vertex> {
    part.surfaces
        .iter()
        .flat_map(|surface| &surface.mesh.vertices)
}

fn triangles(part: &Part) -> impl Iterator<Item = [Vec3; 3]> {
    part.surfaces.iter().flat_map(|Surface { mesh, .. }| {
        mesh.triangles
            .iter()
            .map(|corners| corners.map(|corner| mesh.vertices[corner as usize].position))
    })
}

fn area([a, b, c]: [Vec3; 3]) -> f32 {
    0.5 * (b - a).cross(c - a).length()
}

fn crosses([a, b, c]: [Vec3; 3], from: Vec3, to: Vec3) -> bool {
    let side =
        |first: Vec3, second: Vec3| (to - from).dot((first - from).cross(second - from)) > 0.0;
    let above = |point: Vec3| (point - a).dot((b - a).cross(c - a)) > 0.0;
    above(from) != above(to) && side(a, b) == side(b, c) && side(b, c) == side(c, a)
}

/// A hat's triangles, sorted by their direction from the middle of the skull.
struct HatTriangles {
    middle: Vec3,
    cells: Vec<Vec<[Vec3; 3]>>,
}

impl HatTriangles {
    const SIDE: usize = 12;

    fn new(hat: &Part, middle: Vec3) -> Self {
        let mut shell = Self {
            middle,
            cells: vec![Vec::new(); Self::SIDE.pow(3)],
        };
        for triangle in triangles(hat) {
            let [a, b, c] = triangle.map(|corner| (corner - middle).normalize());
            let low = Self::cell(a.min(b).min(c) - 0.03);
            let high = Self::cell(a.max(b).max(c) + 0.03);
            for (x, y) in (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |y| (x, y))) {
                (low[2]..=high[2]).for_each(|z| {
                    shell.cells[(x * Self::SIDE + y) * Self::SIDE + z].push(triangle)
                });
            }
        }
        shell
    }

    fn cell(aim: Vec3) -> [usize; 3] {
        aim.to_array()
            .map(|value| (((0.5 + 0.5 * value) * Self::SIDE as f32) as usize).min(Self::SIDE - 1))
    }

    /// Whether the hat lies between the skull and a point, and none of it beyond.
    fn is_pierced_by(&self, spot: Vec3) -> bool {
        let [x, y, z] = Self::cell((spot - self.middle).normalize());
        let near = &self.cells[(x * Self::SIDE + y) * Self::SIDE + z];
        let meets = |to: Vec3| near.iter().any(|&triangle| crosses(triangle, spot, to));
        meets(self.middle) && !meets(spot + 3.0 * (spot - self.middle))
    }
}

#[test]
fn every_style_stays_inside_every_hat_and_shows_below_it() {
    let wearers =
        [("head male 04", 1.0), ("body gender female", 1.0)].map(|weight| Wearer::new(&[weight]));
    let mut faults = Vec::new();
    for (row, (hat, shape)) in shapes().hats.iter().enumerate() {
        for (column, (hair, style)) in shapes().hair.iter().enumerate() {
            let wearer = &wearers[(row + column) % 2];
            let theta = PI / 6.0;
            let mut worn = wearer
                .wearing(&[&format!("{hair}#under_hat"), hat], theta)
                .worn;
            let shell = HatTriangles::new(
                &worn.pop().unwrap(),
                wearer.body.head_frame().transform_point3(Vec3::Y * 0.02),
            );
            let showing = || worn.iter().flat_map(triangles);
            let through = showing().filter(|&[a, b, c]| shell.is_pierced_by((a + b + c) / 3.0));
            let [through, shown] =
                [through.map(area).sum::<f32>(), showing().map(area).sum()].map(|area| 1e4 * area);
            // A shaved back and sides is all that there is to see of some cuts, and that is paint.
            let should_show =
                shape.cowl.is_none() && style.fade.is_none() && !style.masses.is_empty();
            if through > 2.0 || should_show && shown < 50.0 {
                faults.push(format!(
                    "{hair} under {hat}: {through:.1} cm² through, {shown:.0} cm² shown"
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn hats_cover_the_skull_of_every_head_without_touching_it() {
    for head in ["head male 04", "head female 08"] {
        let wearer = Wearer::new(&[(head, 1.0)]);
        let skull = Head::new(&shapes().head, wearer.body.dials());
        let frame = wearer.body.head_frame();
        for (hat, theta) in shapes()
            .hats
            .keys()
            .flat_map(|hat| [PI / 8.0, PI / 2.0].map(|theta| (hat, theta)))
        {
            let shell: Vec<[Vec3; 3]> = triangles(&wearer.wearing(&[hat], theta).worn[0]).collect();
            for aim in fibonacci_sphere(150).filter(|aim| aim.y > 0.75) {
                let origin = Vec3::Y * 0.02;
                let at = |lift: f32| {
                    frame.transform_point3(origin + aim * (skull.radius(origin, aim) + lift))
                };
                let is_covered = shell
                    .iter()
                    .any(|&triangle| crosses(triangle, at(0.002), at(0.2)));
                assert!(is_covered, "{hat} on {head}, θ = {theta}");
            }
        }
    }
}

#[test]
fn hair_costs_less_with_distance() {
    let wearer = Wearer::new(&[]);
    let count = |hair: &str, theta| {
        wearer
            .wearing(&[hair], theta)
            .worn
            .iter()
            .flat_map(triangles)
            .count()
    };
    let counts = shapes().hair.keys().map(|hair| {
        (
            hair,
            [PI / 16.0, PI / 8.0, PI / 3.0].map(|theta| count(hair, theta)),
        )
    });
    let costly: Vec<_> = counts
        .filter(|(_, counts)| {
            counts
                .iter()
                .zip([13_500, 3900, 600])
                .any(|(&count, most)| count > most)
        })
        .collect();
    assert!(costly.is_empty(), "{costly:?}");
}

#[test]
fn long_hair_swings_and_stays_out_of_the_shoulders() {
    for build in [
        ("body fat +", 1.0),
        ("body muscle", 1.0),
        ("neck length", -1.0),
    ] {
        let wearer = Wearer::new(&[build]);
        let collar = wearer.body.head_frame().transform_point3(Vec3::Y * -0.13).y;
        for style in [
            "long.hair.ron",
            "side_braid.hair.ron",
            "high_ponytail.hair.ron",
        ] {
            let Headgear {
                worn, hair_joints, ..
            } = wearer.wearing(&[style], PI / 8.0);
            let skeleton = wearer.body.skeleton().with_joints(&hair_joints);
            let low: Vec<_> = vertices(&worn[0])
                .filter(|vertex| vertex.position.y < collar)
                .collect();
            let mut furthest = 0.0_f32;
            for pose in Clip::stride(&skeleton, Pace::Run)
                .swinging(&skeleton)
                .poses
                .iter()
                .step_by(10)
            {
                let bones = pose.skinning(&skeleton);
                for vertex in &low {
                    let pull = |slot: usize| {
                        bones[usize::from(vertex.joints[slot])].transform_point3(vertex.position)
                            * f32::from(vertex.weights[slot])
                    };
                    let on_chest = bones[Bone::UpperChest as usize]
                        .inverse()
                        .transform_point3((0..4).map(pull).sum::<Vec3>() / 255.0);
                    let depth = -wearer
                        .field
                        .sample(on_chest.with_x(on_chest.x.abs()).into())
                        .distance;
                    assert!(
                        depth < 0.003,
                        "{style} is {depth} m inside {build:?} at {on_chest}"
                    );
                    furthest = furthest.max(on_chest.distance(vertex.position));
                }
            }
            assert!(
                furthest > 0.01,
                "{style} on {build:?} swings by {furthest} m"
            );
        }
    }
}

#[test]
fn every_vertex_is_fit_for_gltf() {
    let wearer = Wearer::new(&[]);
    let shapes = shapes();
    let meshes = shapes
        .hair
        .keys()
        .chain(shapes.hats.keys())
        .chain(shapes.accessories.keys());
    for (mesh, theta) in meshes.flat_map(|mesh| THETAS.map(|theta| (mesh, theta))) {
        for vertex in wearer
            .wearing(&[mesh], theta)
            .worn
            .iter()
            .flat_map(vertices)
        {
            assert!(
                vertex.position.is_finite() && vertex.uv.is_finite(),
                "{mesh}: {vertex:?}"
            );
            assert!(
                vertex.normal.is_normalized() && Vec3::from_slice(&vertex.tangent).is_normalized(),
                "{mesh}: {vertex:?}"
            );
            assert_eq!(vertex.weights.map(u32::from).iter().sum::<u32>(), 255);
        }
    }
}

#[test]
fn everyone_shares_the_same_dob_maps() {
    let dob = |wearer: Wearer, style| match &wearer.wearing(&[style], PI / 4.0).worn[0].surfaces[0]
        .material
    {
        Material::Hair(hair) => Arc::clone(&hair.dob),
        other => panic!("{other:?}"),
    };
    let [first, second] = [
        ("head male 04", "bob.hair.ron"),
        ("head female 08", "long.hair.ron"),
    ]
    .map(|(head, style)| dob(Wearer::new(&[(head, 1.0)]), style));
    assert!(Arc::ptr_eq(&first, &second));
}

#[test]
fn a_brim_shades_the_brow_and_not_the_chest() {
    let wearer = Wearer::new(&[]);
    let vertex = |place: Vec3| {
        let position = wearer.body.head_frame().transform_point3(place);
        Vertex {
            position,
            normal: Vec3::Z,
            openness: 1.0,
            ..Default::default()
        }
    };
    let vertices = vec![
        vertex(Vec3::new(0.0, 0.02, 0.092)),
        vertex(Vec3::new(0.0, -0.3, 0.1)),
    ];
    let parts = wearer
        .wearing(&["fedora.hat.ron"], PI / 16.0)
        .body_and_face(
            Surface::new(
                Mesh {
                    vertices,
                    triangles: Vec::new(),
                },
                Material::Skin(Skin::plain(Vec3::ONE)),
            ),
            Vec::new(),
        );
    let shaded = &parts[0].surfaces[0].mesh.vertices;
    assert!(
        shaded[0].openness < 0.9 && shaded[1].openness == 1.0,
        "{shaded:?}"
    );
}

#[test]
fn every_style_is_within_its_estimate_at_the_finest_detail() {
    let catalog = Catalog::built_in().unwrap();
    let look = Character::new(&catalog).look(&catalog);
    for (file, style) in &catalog.shapes.hair {
        let worn = vec![WornShape {
            mesh: file.clone(),
            ..WornShape::default()
        }];
        let grown = Model::headwear(
            &catalog,
            &Look {
                worn,
                ..look.clone()
            },
            PI / 64.0,
        )
        .triangle_count();
        let estimate = style.most_triangles(&catalog.shapes.grooming);
        assert!(
            grown <= estimate && estimate <= 100_000,
            "{file}: {grown} of {estimate}"
        );
    }
}
