use glam::Vec3;

use super::*;

fn street(seed: u64) -> (Layout, Scenery) {
    let catalog = GameCatalog::built_in().unwrap();
    let layout = Layout::new(&catalog, seed, 200);
    let scenery = Scenery::new(&catalog, &layout);
    (layout, scenery)
}

/// How far a ray goes before it meets the front of a triangle (Möller and Trumbore's test).
fn cast(scenery: &Scenery, from: Vec3, along: Vec3) -> Option<f32> {
    let hit = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| scenery.vertices[corner as usize].position);
        let across = along.cross(c - a);
        let offset = from - a;
        let facing = (b - a).dot(across);
        let up = offset.cross(b - a);
        let [u, v, distance] =
            [offset.dot(across), along.dot(up), (c - a).dot(up)].map(|part| part / facing);
        (facing > 0.0 && u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0).then_some(distance)
    };
    scenery
        .triangles
        .iter()
        .filter_map(hit)
        .min_by(f32::total_cmp)
}

#[test]
fn the_seed_decides_the_street() {
    assert!(street(1).1 == street(1).1 && street(1).1 != street(2).1);
}

#[test]
fn the_default_street_is_well_formed_and_within_its_budget() {
    let (_, scenery) = street(0);
    assert!(
        scenery.triangles.len() < 90_000,
        "{} triangles",
        scenery.triangles.len()
    );
    assert!(
        scenery
            .triangles
            .as_flattened()
            .iter()
            .all(|&corner| (corner as usize) < scenery.vertices.len())
    );
    for vertex in &scenery.vertices {
        assert!(
            vertex.position.is_finite() && vertex.normal.is_normalized(),
            "{vertex:?}"
        );
        assert!((0.0..=1.0).contains(&vertex.openness), "{vertex:?}");
    }
}

#[test]
fn no_level_or_downward_view_ends_in_a_void() {
    let (layout, scenery) = street(3);
    let mut dice = Dice::new(0, 0);
    for _ in 0..400 {
        let place = (layout.half_size - 0.5) * glam::Vec2::new(dice.signed(), dice.signed());
        let from = Vec3::new(place.x, dice.between((1.0, 3.0)), place.y);
        let along = Vec3::new(dice.signed(), dice.between((-0.1, 0.0)), dice.signed());
        assert!(
            cast(&scenery, from, along).is_some(),
            "from {from} along {along}"
        );
    }
}

#[test]
fn the_ground_is_drawn_at_the_height_that_people_walk_on() {
    let (layout, scenery) = street(0);
    for x in [-6.0, -3.2, -3.0, 0.1, 3.0, 3.2, 6.0, 9.0] {
        let drop = cast(&scenery, Vec3::new(x, 1.0, 0.3), Vec3::NEG_Y).unwrap();
        assert!(
            (1.0 - drop - layout.ground_height(glam::Vec2::new(x, 0.3))).abs() < 0.005,
            "at x = {x}"
        );
    }
}

#[test]
fn most_faces_in_the_carriageway_are_in_the_sun() {
    let (layout, scenery) = street(0);
    let mut dice = Dice::new(0, 0);
    let sun = scenery.daylight.at(scenery.daylight.opening).direction();
    let lit = (0..200).filter(|_| {
        let face = Vec3::new(layout.kerb().x * dice.signed(), 1.6, 20.0 * dice.signed());
        cast(&scenery, face + 60.0 * sun, -sun).is_none_or(|distance| distance > 60.0)
    });
    let lit = lit.count();
    assert!(lit > 130, "{lit} of 200");
}
