use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::Vec3;

use super::*;
use crate::catalog::colour::from_srgb;
use crate::character::Character;
use crate::model::Model;
use crate::model::tests::catalog;

const KINDS: [MiniatureKind; 3] = [
    MiniatureKind::Speck,
    MiniatureKind::Tinted,
    MiniatureKind::Painted,
];

fn position(vertex: &MiniatureVertex) -> Vec3 {
    Vec3::from(vertex.position.map(f32::from)) * MiniatureVertex::STEP
}

/// In linear light.
fn colour(miniature: &Miniature, vertex: &MiniatureVertex) -> Vec3 {
    let bytes = miniature.atlas.as_ref().map_or(vertex.paint, |[atlas, _]| {
        let place: [u16; 2] = bytemuck::cast(vertex.paint);
        let [x, y] = place.map(|steps| u32::from(steps / MiniatureVertex::TEXEL_STEPS));
        atlas[(x, y)].0
    });
    from_srgb(Vec3::from_slice(&bytes.map(f32::from)) / 255.0)
}

fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| {
        (low.min(point), high.max(point))
    })
}

#[test]
fn a_miniature_is_well_formed_and_as_tall_as_its_person_to_within_a_pixel() {
    for npc in 0..12 {
        let look = Character::npc(catalog(), 3, npc).look(catalog());
        let whole = Model::grow(catalog(), &look, FRAC_PI_4).unwrap();
        let vertices = whole.surfaces().flat_map(|it| &it.mesh.vertices);
        let (_, top) = bounds(vertices.map(|vertex| vertex.position));
        // The metres in a pixel, half way through each kind's range of distances.
        for (kind, pixel) in KINDS.into_iter().zip([0.13, 0.05, 0.015]) {
            let miniature = Miniature::grow(catalog(), &look, FRAC_PI_4, kind).unwrap();
            let (_, high) = bounds(miniature.vertices.iter().map(position));
            assert!(
                (high.y - top.y).abs() < pixel,
                "{npc} {kind:?}: {high} for {top}"
            );
            assert_eq!(miniature.atlas.is_some(), kind == MiniatureKind::Painted);
            let corners = miniature.triangles.as_flattened();
            assert!(
                corners
                    .iter()
                    .all(|&corner| (corner as usize) < miniature.vertices.len())
            );
            for vertex in &miniature.vertices {
                assert_eq!(vertex.weights.map(u32::from).iter().sum::<u32>(), 255);
                let bones = miniature.rig.bones().len();
                assert!(
                    vertex
                        .joints
                        .iter()
                        .all(|&joint| usize::from(joint) < bones)
                );
            }
        }
    }
}

#[test]
fn every_kind_of_miniature_has_its_own_persons_build_and_dyes() {
    let grow = |build: &str, shirt: &str, kind: MiniatureKind| {
        let look = crate::model::tests::look("male_white", build, &[shirt, "jeans"]);
        Miniature::grow(catalog(), &look, FRAC_PI_2, kind).unwrap()
    };
    let belly = |miniature: &Miniature| -> Vec<MiniatureVertex> {
        let is_belly = |at: Vec3| (1.05..1.35).contains(&at.y) && at.x.abs() < 0.12;
        let vertices = miniature.vertices.iter().copied();
        vertices
            .filter(|vertex| is_belly(position(vertex)))
            .collect()
    };
    for kind in KINDS {
        let miniatures = [("skinny", "t_shirt=red"), ("fat", "t_shirt=green")];
        let miniatures = miniatures.map(|(build, shirt)| grow(build, shirt, kind));
        let [thin, heavy] = miniatures.each_ref().map(|miniature| {
            let (low, high) = bounds(belly(miniature).iter().map(position));
            high.z - low.z
        });
        assert!(heavy > thin + 0.03, "{kind:?}: {thin} and {heavy} m deep");
        let [red, green]: [Vec3; 2] = miniatures.each_ref().map(|miniature| {
            belly(miniature)
                .iter()
                .map(|vertex| colour(miniature, vertex))
                .sum()
        });
        assert!(
            red.x > 2.0 * red.y && green.y > green.x,
            "{kind:?}: {red} and {green}"
        );
    }
}

#[test]
fn a_speck_takes_a_few_kilobytes() {
    let bytes = (0..40).map(|npc| {
        let look = Character::npc(catalog(), 3, npc).look(catalog());
        let speck = Miniature::grow(catalog(), &look, FRAC_PI_2, MiniatureKind::Speck).unwrap();
        size_of_val(&speck.vertices[..]) + 3 * size_of::<u16>() * speck.triangles.len()
    });
    assert!(bytes.sum::<usize>() / 40 < 8_000);
}
