use flaneur_format::random::Table;
use glam::{Quat, Vec2};

use super::*;
use crate::body::{Body, Resolution};
use crate::catalog::{Catalog, Expression, FaceShape, Files};
use crate::character::{Character, Look};
use crate::model::Model;
use crate::model::tests::{catalog, front_at};
use crate::motion::Pose;
use crate::paint::{FacePaint, SurfacePoint};

fn surface(model: &Model, region: FaceRegion) -> &Surface {
    let is_wanted = |surface: &&Surface| {
        surface
            .material
            .face()
            .is_some_and(|face| face.region == region)
    };
    model
        .surfaces()
        .find(is_wanted)
        .unwrap_or_else(|| panic!("there is no {region:?}"))
}

fn making(model: &Model, shapes: &[(FaceShape, f32)]) -> Model {
    let mut expression = Expression::NEUTRAL;
    shapes
        .iter()
        .for_each(|&(shape, weight)| expression[shape] = weight);
    model.clone().with_expression(expression)
}

/// A rolled person. Every third has each of the face's sliders at an end, and is old and heavy or thin.
fn someone(seed: u32) -> Look {
    let catalog = catalog();
    let mut character = Character::random(catalog, seed);
    let mut random = Table::new(seed);
    for slider in catalog.sliders.iter().filter(|_| seed.is_multiple_of(3)) {
        if slider.set != "Body" || ["old", "body fat"].contains(&slider.name.as_str()) {
            character
                .set_slider(catalog, &slider.name, random.rand_int(0, 1) as f32)
                .unwrap();
        }
    }
    character.look(catalog)
}

/// What keeps the body's surfaces, welded by place, from being one closed and unfolded skin of genus 0 above `lowest`.
fn skin_faults(model: &Model, lowest: f32) -> Vec<String> {
    let mut normals = HashMap::new();
    let mut faults = Vec::new();
    let mut faces = 0;
    let in_head = |point: Vec3| {
        surface(model, FaceRegion::Mask)
            .material
            .face()
            .unwrap()
            .to_head
            .transform_point3(point)
            .round()
    };
    for Surface { mesh, .. } in &model.parts[0].surfaces {
        for corners in &mesh.triangles {
            let [a, b, c] = corners.map(|corner| mesh.vertices[corner as usize].position);
            let normal = (b - a).cross(c - a);
            faults.extend((normal.length() < 2e-10).then(|| format!("no area at {}", in_head(a))));
            faces += 1;
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let repeated =
                    normals.insert((place_key(from), place_key(to)), (from, normal.normalize()));
                faults.extend(repeated.map(|_| format!("a repeated edge at {}", in_head(from))));
            }
        }
    }
    for (&(from, to), &(place, normal)) in &normals {
        match normals.get(&(to, from)) {
            None => faults.push(format!("an open edge at {}", in_head(place))),
            // Over 150 degrees, as an outside check has it.
            Some((_, other)) if place.y > lowest && normal.dot(*other) < -0.866 => {
                faults.push(format!("a fold at {}", in_head(place)))
            }
            Some(_) => {}
        }
    }
    let corners: std::collections::HashSet<_> = normals.keys().map(|edge| edge.0).collect();
    let euler = corners.len() as i64 - normals.len() as i64 / 2 + faces;
    faults.extend((euler != 2).then(|| format!("an Euler characteristic of {euler}")));
    faults.sort();
    faults
}

#[test]
fn the_body_and_the_mask_are_one_closed_skin_with_no_fold() {
    let mut faults = Vec::new();
    let count = std::env::var("FLANEUR_SOAK").map_or(36, |_| 1500);
    // One has a deep crease under the chin, and the other a cleft in it.
    for seed in (0..count).chain([723, 1425]) {
        let divisor = [5.6, 8.0, 11.5, 8.0, 16.0, 6.5, 8.0, 23.0][seed as usize % 8];
        let model = Model::bare(catalog(), &someone(seed), PI / divisor).unwrap();
        let found = skin_faults(&model, model.skeleton.joint(Bone::Neck).y);
        faults.extend(
            found
                .first()
                .map(|first| format!("{seed} at π/{divisor}: {first}, of {}", found.len())),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn only_a_near_face_is_modelled() {
    let [near, far] =
        [5.6, 5.4].map(|divisor| Model::bare(catalog(), &someone(1), PI / divisor).unwrap());
    assert_eq!(
        [&near, &far].map(|model| model.parts[0].surfaces.len()),
        [2, 1]
    );
    assert!(far.surfaces().all(|surface| surface.morphs.is_empty()));
    for shape in FaceShape::ALL {
        assert!(
            near.surfaces()
                .any(|surface| surface.morphs.contains_key(shape.name())),
            "{shape:?}"
        );
    }
}

#[test]
fn no_shape_opens_the_join() {
    let model = Model::bare(catalog(), &someone(2), PI / 8.0).unwrap();
    let all = making(&model, &FaceShape::ALL.map(|shape| (shape, 1.0)));
    let mut moved = HashMap::new();
    let mut joined = 0;
    for (rest, acting) in model.parts[0].surfaces.iter().zip(&all.parts[0].surfaces) {
        for (rest, acting) in rest.mesh.vertices.iter().zip(&acting.mesh.vertices) {
            if let Some((position, weights)) =
                moved.insert(place_key(rest.position), (acting.position, rest.weights))
            {
                assert!(
                    position.distance(acting.position) < 1e-5 && weights == rest.weights,
                    "{rest:?}"
                );
                joined += usize::from(rest.position.distance(position) > 0.002);
            }
        }
    }
    assert!(joined >= 10, "{joined}");
}

/// The square millimetres of the left eyeball that can be seen from the front.
fn eye_seen(model: &Model) -> usize {
    let centre = model.skeleton.joint(Bone::LeftEye);
    let near = |region| {
        let mut mesh = surface(model, region).mesh.clone();
        mesh.triangles
            .retain(|corners| mesh.vertices[corners[0] as usize].position.distance(centre) < 0.035);
        mesh
    };
    let [ball, skin] = [FaceRegion::Eyes, FaceRegion::Mask].map(near);
    let grid = (-16..16).flat_map(|x| {
        (-12..12)
            .map(move |y| centre.truncate() + 0.001 * Vec2::new(x as f32 + 0.4, y as f32 + 0.4))
    });
    grid.filter(|at| front_at(&ball, at.x, at.y) > front_at(&skin, at.x, at.y))
        .count()
}

#[test]
fn a_blink_hides_the_eye_whatever_the_brows_and_cheeks_do() {
    use FaceShape::*;
    for seed in 0..6 {
        let model = Model::bare(
            catalog(),
            &someone(seed),
            PI / [8.0, 12.0][seed as usize % 2],
        )
        .unwrap();
        let open = eye_seen(&model);
        assert!((120..480).contains(&open), "{seed}: {open}");
        assert_eq!(eye_seen(&making(&model, &[(EyeBlinkRight, 1.0)])), open);
        let half = eye_seen(&making(&model, &[(EyeBlinkLeft, 0.5)])) as f32 / open as f32;
        assert!((0.3..0.62).contains(&half), "{seed}: {half}");
        for other in [
            TongueOut,
            BrowOuterUpLeft,
            BrowInnerUp,
            MouthSmileLeft,
            CheekSquintLeft,
        ] {
            let shut = eye_seen(&making(&model, &[(EyeBlinkLeft, 1.0), (other, 1.0)]));
            assert!(shut <= open / 50, "{seed} with {other:?}: {shut} of {open}");
        }
    }
}

#[test]
fn the_jaw_bone_opens_the_mouth_as_its_shape_does() {
    let look = someone(4);
    let model = Model::bare(catalog(), &look, PI / 8.0).unwrap();
    let head_size = Body::new(&catalog().shapes, &look.weights)
        .head_frame()
        .x_axis
        .length();
    let mut pose = Pose::REST;
    pose.rotations[Bone::Jaw as usize] = Quat::from_rotation_x(17_f32.to_radians());
    let bones = pose.skinning(&model.skeleton);
    let shaped = making(&model, &[(FaceShape::JawOpen, 1.0)]);
    let mut deepest = 0.0_f32;
    for (rest, shaped) in model.surfaces().zip(shaped.surfaces()) {
        for (rest, shaped) in rest.mesh.vertices.iter().zip(&shaped.mesh.vertices) {
            let follows = rest.joints.iter().zip(rest.weights);
            let posed: Vec3 = follows
                .map(|(&joint, weight)| {
                    bones[joint as usize].transform_point3(rest.position) * f32::from(weight)
                        / 255.0
                })
                .sum();
            // The shape also slides the jaw by 2 mm, and draws the corners of the mouth 5.2 in and 1.2 forwards.
            assert!(
                posed.distance(shaped.position) < 0.0062 * head_size,
                "{rest:?}"
            );
            deepest = deepest.max(rest.position.y - posed.y);
        }
    }
    // Lips 95 mm ahead of the hinge, turned by 17 degrees.
    assert!((0.024..0.032).contains(&(deepest / head_size)), "{deepest}");
}

#[test]
fn the_teeth_stay_behind_the_skin_whatever_the_jaw_does() {
    use FaceShape::*;
    for seed in [0, 3, 5, 6, 9] {
        let model = Model::bare(catalog(), &someone(seed), PI / 8.0).unwrap();
        for shape in [
            EyeBlinkLeft,
            JawForward,
            JawLeft,
            MouthSmileLeft,
            MouthLeft,
            MouthPucker,
        ] {
            let model = making(&model, &[(shape, 1.0)]);
            let skin = &surface(&model, FaceRegion::Mask).mesh;
            let lips = model.skeleton.joint(Bone::Jaw).y - 0.033;
            let teeth = surface(&model, FaceRegion::Mouth)
                .mesh
                .vertices
                .iter()
                .map(|vertex| vertex.position);
            for tooth in
                teeth.filter(|tooth| tooth.x.abs() > 0.02 || (tooth.y - lips).abs() > 0.012)
            {
                // Between parted lips the front of the skin is the back of the throat.
                let front = front_at(skin, tooth.x, tooth.y).filter(|&z| z > tooth.z - 0.006);
                assert!(
                    front.is_none_or(|z| z > tooth.z),
                    "{seed} in {shape:?}: {tooth}"
                );
            }
        }
    }
}

#[test]
fn a_mods_eyes_are_modelled() {
    let mut files = Files::built_in().unwrap();
    let owl = r#"{ "eyes_owl": {"eye_size": 0.1, "lid_round": 0.6, "upper_lid": 1.2, "iris_radius": 0.8} }"#;
    files.add("owl.morphs.ron", "owl.morphs.ron".into(), owl.into());
    let catalog = Catalog::load(files).unwrap();
    let [plain, owl] = [0.0, 1.0].map(|weight| {
        let look = Look {
            weights: [("eyes_owl".into(), weight)].into(),
            ..Look::default()
        };
        eye_seen(&Model::bare(&catalog, &look, PI / 12.0).unwrap()) as f32
    });
    // A tenth wider and taller, with lids that are a tenth farther apart and rounder.
    assert!((1.3..1.6).contains(&(owl / plain)), "{plain} {owl}");
}

/// A face as it is seen from near by: the millimetres of head space at which the vertices of its mask and
/// pieces lie, and the colours at a grid over the left eyeball and the lashes.
pub(in crate::model) fn modelled(catalog: &Catalog, look: &Look) -> (Vec<Vec3>, Vec<Vec3>) {
    let shapes = &catalog.shapes;
    let body = Body::new(shapes, &look.weights);
    let field = body.field(shapes, Resolution::Far);
    let head = body.head(shapes);
    let face = SculptedFace::new(
        shapes,
        &head,
        &field.chains[field.skull(shapes)],
        Affine3A::IDENTITY,
        PI / 16.0,
    )
    .unwrap();
    let vertices = face
        .meshes
        .iter()
        .flat_map(|(_, rigged)| &rigged.mesh.vertices);
    let paint = FacePaint::new(&shapes.head, &head, Affine3A::IDENTITY, look);
    let grid = (0..24 * 24).map(|index| SurfacePoint {
        uv: 0.25 + Vec2::new((index % 24) as f32, (index / 24) as f32) / 48.0,
        position: Vec3::new(0.032, 0.0, 0.08),
        size: 0.0008,
        ..SurfacePoint::default()
    });
    let colours = paint
        .on(FaceRegion::Eyes)
        .0
        .colours(grid.map(|point| (point, Vec3::ZERO)));
    (
        vertices.map(|vertex| vertex.position).collect(),
        colours.into_iter().map(glam::Vec4::truncate).collect(),
    )
}
