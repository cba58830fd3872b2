use std::f32::consts::PI;

use super::*;
use crate::body::Head;
use crate::body::Resolution;
use crate::body::tests::{body, shapes};
use crate::catalog::Bone;

const THETAS: [f32; 4] = [PI / 16.0, PI / 8.0, PI / 4.0, PI / 2.0];

fn item(mesh: &str) -> WornShape {
    WornShape {
        item: mesh.into(),
        slot: String::new(),
        mesh: mesh.into(),
        dyes: [Vec3::ONE; 3],
        ..WornShape::default()
    }
}

struct Wearer(Body, Field);

impl Wearer {
    fn new(weights: &[(&str, f32)]) -> Self {
        let body = body(weights);
        let field = body.field(shapes(), Resolution::for_theta(PI / 8.0));
        Self(body, field)
    }

    fn wearing(&self, meshes: &[&str], theta: f32) -> Headgear {
        let look = Look { worn: meshes.iter().map(|mesh| item(mesh)).collect(), ..Look::default() };
        Headgear::grow(shapes(), &self.0, &self.1, &look, theta)
    }
}

fn triangles(part: &Part) -> impl Iterator<Item = [Vec3; 3]> {
    part.surfaces.iter().flat_map(|Surface { mesh, .. }| {
        mesh.triangles.iter().map(|corners| corners.map(|corner| mesh.vertices[corner as usize].position))
    })
}

fn crosses([a, b, c]: [Vec3; 3], from: Vec3, to: Vec3) -> bool {
    let side = |first: Vec3, second: Vec3| (to - from).dot((first - from).cross(second - from)) > 0.0;
    let above = |point: Vec3| (point - a).dot((b - a).cross(c - a)) > 0.0;
    above(from) != above(to) && side(a, b) == side(b, c) && side(b, c) == side(c, a)
}

#[test]
fn no_hair_shows_on_top_of_any_hat() {
    for (weights, theta) in [(("head male 04", 1.0), PI / 8.0), (("body gender female", 1.0), PI / 4.0)] {
        let wearer = Wearer::new(&[weights]);
        let middle = wearer.0.head_frame().transform_point3(Vec3::Y * 0.02);
        for (hair, hat) in
            shapes().hair.keys().flat_map(|hair| shapes().hats.keys().map(move |hat| (hair, hat)))
        {
            let worn = wearer.wearing(&[&format!("{hair}#under_hat"), hat], theta).worn;
            let [style, headwear] = &worn[..] else { continue };
            let shell: Vec<[Vec3; 3]> = triangles(headwear).collect();
            let blocked = |from: Vec3, to: Vec3| shell.iter().any(|&triangle| crosses(triangle, from, to));
            for spot in triangles(style).flat_map(|[a, b, c]| [a, (a + b + c) / 3.0]) {
                let outside = blocked(middle, spot)
                    && !blocked(spot, spot + Vec3::Y)
                    && !blocked(spot, spot + 3.0 * (spot - middle));
                assert!(!outside, "{hair} shows through {hat} at {} and θ = {theta}", spot - middle);
            }
        }
    }
}

#[test]
fn hats_cover_the_skull_of_every_head_without_touching_it() {
    for head in ["head male 04", "head male 03", "head female 08"] {
        let wearer = Wearer::new(&[(head, 1.0)]);
        let (skull, frame) = (Head::new(&shapes().head, wearer.0.dials()), wearer.0.head_frame());
        for (hat, theta) in shapes().hats.keys().flat_map(|hat| THETAS.map(|theta| (hat, theta))) {
            let shell: Vec<[Vec3; 3]> = triangles(&wearer.wearing(&[hat], theta).worn[0]).collect();
            for aim in spread(150).filter(|aim| aim.y > 0.6) {
                let origin = Vec3::Y * 0.02;
                let at =
                    |lift: f32| frame.transform_point3(origin + aim * (skull.radius(origin, aim) + lift));
                assert!(
                    shell.iter().any(|&triangle| crosses(triangle, at(0.002), at(0.1))),
                    "{hat} on {head}, θ = {theta}"
                );
            }
        }
    }
}

#[test]
fn every_style_with_a_mesh_still_shows_under_every_hat() {
    let wearer = Wearer::new(&[]);
    for hair in shapes().hair.keys().filter(|hair| !wearer.wearing(&[hair], PI / 8.0).worn.is_empty()) {
        for hat in shapes().hats.keys() {
            let worn = wearer.wearing(&[&format!("{hair}#under_hat"), hat], PI / 8.0).worn;
            let area: f32 = triangles(&worn[0]).map(|[a, b, c]| 0.5 * (b - a).cross(c - a).length()).sum();
            assert!(worn.len() == 2 && area > 0.01, "{hair} under {hat}: {area} m²");
        }
    }
}

#[test]
fn hair_costs_less_with_distance() {
    let wearer = Wearer::new(&[]);
    for hair in shapes().hair.keys() {
        let count = |theta| wearer.wearing(&[hair], theta).worn.iter().flat_map(triangles).count();
        let counts = [PI / 16.0, PI / 8.0, PI / 3.0].map(count);
        assert!(
            counts.iter().zip([7000, 2400, 300]).all(|(&count, most)| count <= most),
            "{hair}: {counts:?}"
        );
    }
}

#[test]
fn long_hair_clears_the_shoulders_and_moves_with_the_chest() {
    for build in [("body fat +", 1.0), ("body muscle", 1.0), ("neck length", -1.0)] {
        let wearer = Wearer::new(&[build]);
        let collar = wearer.0.head_frame().transform_point3(Vec3::Y * -0.16).y;
        let hair = wearer.wearing(&["long.hair.ron"], PI / 16.0).worn.remove(0).surfaces.remove(0).mesh;
        let low: Vec<_> = hair.vertices.iter().filter(|vertex| vertex.position.y < collar).collect();
        assert!(!low.is_empty());
        for vertex in low {
            assert_eq!(vertex.joints[0], Bone::UpperChest as u8);
            let left = vertex.position.with_x(vertex.position.x.abs());
            assert!(wearer.1.sample(left.into()).distance > 0.0, "{build:?} at {}", vertex.position);
        }
    }
}

#[test]
fn every_vertex_is_fit_for_gltf() {
    let wearer = Wearer::new(&[]);
    for (mesh, theta) in
        shapes().hair.keys().chain(shapes().hats.keys()).flat_map(|mesh| THETAS.map(|theta| (mesh, theta)))
    {
        let headgear = wearer.wearing(&[mesh], theta);
        let surfaces = headgear.worn.iter().flat_map(|part| &part.surfaces).chain(&headgear.ears);
        for vertex in surfaces.flat_map(|surface| &surface.mesh.vertices) {
            assert!(vertex.position.is_finite() && vertex.normal.is_normalized(), "{mesh}: {vertex:?}");
            assert!(Vec3::from_slice(&vertex.tangent).is_normalized(), "{mesh}: {vertex:?}");
            assert!(
                vertex.uv.cmpge(Vec2::ZERO).all() && vertex.uv.cmple(Vec2::ONE).all(),
                "{mesh}: {vertex:?}"
            );
            assert_eq!(vertex.weights.map(u32::from).iter().sum::<u32>(), 255);
        }
    }
}

#[test]
fn a_brim_shades_the_brow_and_not_the_chest() {
    let wearer = Wearer::new(&[]);
    let vertex = |place: Vec3| {
        let position = wearer.0.head_frame().transform_point3(place);
        crate::model::Vertex { position, normal: Vec3::Z, openness: 1.0, ..Default::default() }
    };
    let vertices = vec![vertex(Vec3::new(0.0, 0.02, 0.092)), vertex(Vec3::new(0.0, -0.3, 0.1))];
    let parts = wearer
        .wearing(&["fedora.hat.ron"], PI / 16.0)
        .body_and_face(Mesh { vertices, triangles: Vec::new() });
    let shaded = &parts[0].surfaces[0].mesh.vertices;
    assert!(shaded[0].openness < 0.9 && shaded[1].openness == 1.0, "{shaded:?}");
}
