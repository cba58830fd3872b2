use glam::{Vec3, vec3};

use super::*;
use crate::catalog::Bone;
use crate::model::{Cloth, Material, Vertex};

/// A square of 30 cm that faces forward, with a vertex every centimetre at the depth that `z` gives.
fn sheet(bone: Bone, z: impl Fn(f32, f32) -> f32) -> Surface {
    const SIDE: u32 = 31;
    let vertex = |index: u32| {
        let [x, y] = [index % SIDE, index / SIDE].map(|step| 0.01 * step as f32 - 0.15);
        Vertex {
            position: vec3(x, 1.0 + y, z(x, y)),
            normal: Vec3::Z,
            joints: [bone as u8, 0, 0, 0],
            weights: [255, 0, 0, 0],
            ..Vertex::default()
        }
    };
    let quads = (0..SIDE * (SIDE - 1)).filter(|index| index % SIDE < SIDE - 1);
    let mesh = Mesh {
        vertices: (0..SIDE * SIDE).map(vertex).collect(),
        triangles: quads
            .flat_map(|a| [[a, a + 1, a + SIDE], [a + 1, a + SIDE + 1, a + SIDE]])
            .collect(),
    };
    Surface::new(mesh, Material::Cloth(Cloth::plain([Vec3::ONE; 3])))
}

/// A hill of this height, and 4 cm in radius.
fn hill(height: f32) -> impl Fn(f32, f32) -> f32 {
    move |x, y| height * (1.0 - (x * x + y * y) / 0.0016).max(0.0)
}

fn ordered<const N: usize>(
    skin: &Surface,
    mut clothes: [Surface; N],
    passes_under_collars: bool,
) -> [Surface; N] {
    let layers = clothes.iter_mut().map(|surface| Layer {
        surface,
        passes_under_collars,
    });
    put_in_order(&[&skin.mesh], &mut Vec::from_iter(layers), |_| Vec3A::Z);
    clothes
}

#[test]
fn cloth_is_lifted_over_what_pokes_through_it_and_nowhere_else() {
    let skin = sheet(Bone::Chest, hill(0.015));
    let [cloth] = ordered(&skin, [sheet(Bone::Chest, |_, _| 0.004)], false);
    for (under, over) in skin.mesh.vertices.iter().zip(&cloth.mesh.vertices) {
        assert!(under.position.truncate().distance(over.position.truncate()) < 0.005);
        assert!(over.position.z > under.position.z && over.position.z < 0.02);
        if (under.position - Vec3::Y).length() > 0.1 {
            assert_eq!(over.position.z, 0.004);
        }
    }
}

#[test]
fn what_is_hidden_or_belongs_to_another_limb_is_left_alone() {
    let flat = |z: f32| sheet(Bone::Chest, move |_, _| z);
    let under_a_coat = [flat(0.004), flat(0.02)];
    assert_eq!(
        ordered(
            &sheet(Bone::Chest, hill(0.015)),
            under_a_coat.clone(),
            false
        ),
        under_a_coat
    );
    assert_eq!(
        ordered(
            &sheet(Bone::LeftLowerArm, hill(0.015)),
            [flat(0.004)],
            false
        ),
        [flat(0.004)]
    );
}

#[test]
fn gloves_and_shoes_keep_their_shape() {
    for bone in [Bone::RightIndexDistal, Bone::LeftHand, Bone::RightToes] {
        let worn = [sheet(bone, |_, _| 0.004)];
        assert_eq!(
            ordered(&sheet(bone, hill(0.015)), worn.clone(), false),
            worn
        );
    }
}

#[test]
fn a_necklace_rides_over_a_seam_and_is_cut_away_under_a_collar() {
    let whole = sheet(Bone::Chest, |_, _| 0.004);
    let [over_seam] = ordered(&sheet(Bone::Chest, hill(0.008)), [whole.clone()], true);
    assert_eq!(over_seam.mesh.triangles.len(), whole.mesh.triangles.len());
    assert!(over_seam.mesh.vertices[480].position.z > 0.008);

    let collar = sheet(Bone::Chest, |_, y| if y > 0.0 { 0.02 } else { 0.0 });
    let [Surface { mesh, .. }] = ordered(&collar, [whole], true);
    let kept = mesh
        .triangles
        .iter()
        .flatten()
        .map(|&corner| mesh.vertices[corner as usize].position);
    // Rays from the border pass the collar's edge.
    let inside = kept.filter(|point| point.y < 1.125 && point.x.abs() < 0.125);
    let highest = inside.map(|point| point.y).fold(0.0, f32::max);
    assert!((0.98..1.05).contains(&highest), "{highest}");
}

#[test]
fn a_hem_that_a_thigh_would_come_through_gains_a_lift_for_that_pose_alone() {
    use crate::model::tests::catalog;
    use crate::model::{Corrective, Driver, driver::Source};
    use crate::motion::Pose;

    let body = crate::body::Body::new(&catalog().shapes, &Default::default());
    let skeleton = body.skeleton();
    let mut clothes = [
        sheet(Bone::LeftUpperLeg, |_, _| 0.1),
        sheet(Bone::Hips, |_, _| 0.104),
    ];
    let mut layers = Vec::from_iter(clothes.iter_mut().map(|surface| Layer {
        surface,
        passes_under_collars: false,
    }));
    let key = |name: &str, radians: f32| {
        let mut pose = Pose::REST;
        pose.rotations[Bone::LeftUpperLeg as usize] = glam::Quat::from_rotation_x(radians);
        (
            Corrective {
                name: name.into(),
                driver: Driver(Source::Twist(Bone::Hips)),
            },
            pose,
        )
    };
    let keys = vec![key("still", 0.0), key("turned", 0.06)];
    let bones = keys[1].1.skinning(skeleton);
    let used = put_in_order_in_poses(
        &mut layers,
        keys,
        &[],
        skeleton,
        (Vec3::NEG_ONE, Vec3::splat(2.0)),
    );
    assert_eq!(
        Vec::from_iter(used.iter().map(|key| &*key.name)),
        ["turned"]
    );
    let [thigh, mut hem] = clothes;
    for (index, lift, _) in hem.morphs["turned"].changes() {
        hem.mesh.vertices[index as usize].position += lift;
    }
    // The point 10 cm above the middle comes forward by about 1 cm.
    let point = 25 * 31 + 15;
    let inner =
        bones[Bone::LeftUpperLeg as usize].transform_point3(thigh.mesh.vertices[point].position);
    assert!(
        inner.z > 0.106
            && (0.002..0.014).contains(&(hem.mesh.vertices[point].position.z - inner.z))
    );
}
