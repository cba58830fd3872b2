use super::*;
use crate::catalog::{Bone, Catalog, Files};

pub(crate) fn catalog() -> &'static Catalog {
    static CATALOG: std::sync::OnceLock<Catalog> = std::sync::OnceLock::new();
    CATALOG.get_or_init(|| Catalog::load(Files::built_in().unwrap()).unwrap())
}

pub(crate) fn shapes() -> &'static Shapes {
    &catalog().shapes
}

pub(crate) fn body(weights: &[(&str, f32)]) -> Body {
    Body::new(
        shapes(),
        &weights
            .iter()
            .map(|&(target, weight)| (target.to_owned(), weight))
            .collect(),
    )
}

#[test]
fn men_and_women_have_the_survey_s_mean_statures() {
    assert!((body(&[("body gender male", 1.0)]).skeleton().stature - 1.756).abs() < 1e-4);
    assert!((body(&[("body gender female", 1.0)]).skeleton().stature - 1.628).abs() < 1e-4);
}

#[test]
fn longer_legs_raise_the_hips_and_keep_the_stature() {
    let plain = body(&[]);
    let leggy = body(&[("leg length", 1.0)]);
    let height = |body: &Body, bone| body.skeleton().joint(bone).y;
    assert_eq!(plain.skeleton().stature, leggy.skeleton().stature);
    assert!(height(&leggy, Bone::LeftUpperLeg) > height(&plain, Bone::LeftUpperLeg) + 0.02);
    assert!((height(&leggy, Bone::LeftFoot) - height(&plain, Bone::LeftFoot)).abs() < 0.005);
}

#[test]
fn the_right_side_mirrors_the_left() {
    let body = body(&[("body fat +", 0.7), ("shoulder width", -0.4)]);
    for bone in Bone::ALL {
        let joint = body.skeleton().joint(bone);
        let mirrored = body.skeleton().joint(bone.mirrored());
        assert_eq!(joint * Vec3::new(-1.0, 1.0, 1.0), mirrored, "{bone:?}");
    }
}
