//! Lays each material out as the vectors that its shader reads from `material`.

use flaneur_people::catalog::{Bone, HairColour};
use flaneur_people::paint::{
    Cloth, FacePaint, FaceRegion, Hair, Hairline, MOST_PAINT_VECTORS, NormalBlend, PaintKind,
    ScalpPaint, Skin,
};
use glam::{Affine3A, Vec2, Vec3, Vec4};

pub(super) const PLAIN_SIZE: usize = 5;
pub(super) const CLOTH_SIZE: usize = 6;
/// The index in a face's material of the two [`head_axes`], which change every frame.
pub(super) const HEAD_AXES: usize = 3;
const SCALP_START: usize = 7;
/// The index in a face's material of the vectors that its paint reads, which come last.
pub(super) const HOISTED_START: usize = SCALP_START + ScalpPaint::SIZE;
pub(super) const LARGEST_SIZE: usize = HOISTED_START + MOST_PAINT_VECTORS;

/// The `#define`s that give shaders the layout of `material`.
pub(super) fn definitions(size: usize) -> String {
    format!(
        "#define MATERIAL_SIZE {size}\n#define HAIR_CUTOFF {:?}\n#define SCALP_START {SCALP_START}\n\
         #define HAIRLINE_STEPS {}\n#define HOISTED_START {HOISTED_START}\n#define HEAD_BONE {}.0\n",
        Hair::CUTOFF,
        Hairline::STEPS,
        Bone::Head as u8,
    )
}

pub(super) fn skin(skin: &Skin) -> Vec<Vec4> {
    let maps = skin.maps.as_deref();
    let weights = match maps.and_then(|maps| Some((maps.is_shared(), maps.normals.as_ref()?))) {
        Some((true, NormalBlend([build, .., age]))) => -Vec2::new(build.1, age.1),
        Some((false, _)) => Vec2::X,
        None => Vec2::ZERO,
    };
    [
        skin.colour,
        skin.diffuse_colour(),
        weights.extend(f32::from(maps.is_some())),
    ]
    .map(|vector| vector.extend(0.0))
    .into()
}

/// A part of a head that is coloured by one of its paints, over `bare` skin.
pub(super) fn face(bare: &Skin, face: &FacePaint, kind: PaintKind) -> Vec<Vec4> {
    let mut values = skin(bare);
    values.extend(head_axes(Affine3A::IDENTITY));
    values.push(
        face.to_head
            .translation
            .extend(face.to_head.matrix3.x_axis.x),
    );
    values.push(face.hair.extend(f32::from(face.region == FaceRegion::Mask)));
    values.extend(face.scalp.vectors());
    values.extend(face.uniforms(kind));
    values
}

/// A posed head's forward and left axes.
pub(super) fn head_axes(head: Affine3A) -> [Vec4; 2] {
    [Vec3::Z, Vec3::X].map(|axis| head.transform_vector3(axis).normalize_or(axis).extend(0.0))
}

fn pack(numbers: &[f32]) -> Vec4 {
    Vec4::from_array(std::array::from_fn(|lane| {
        numbers.get(lane).copied().unwrap_or_default()
    }))
}

pub(super) fn hair(hair: &Hair) -> Vec<Vec4> {
    let HairColour {
        hue,
        saturation_light,
        saturation_dark,
        brightness,
        brightness_bias,
        ..
    } = hair.colour;
    let sectors = [5.0, 3.0, 1.0].map(|offset: f32| (offset + hue / 60.0).rem_euclid(6.0));
    let pure_hue = Vec3::from(sectors.map(|sector| 1.0 - sector.min(4.0 - sector).clamp(0.0, 1.0)));
    let shine = hair.colour.specular_alpha;
    vec![
        pure_hue.extend(hair.fuzz),
        Vec4::new(
            saturation_dark,
            brightness_bias,
            saturation_light,
            brightness_bias + brightness,
        ),
        (hair.colour.specular_dark * shine).extend(0.001 * hair.relief),
        (hair.colour.specular_bright * shine).extend(f32::from(hair.is_coiled)),
        Vec4::new(f32::from(hair.ball.is_some()), Hair::USUAL, 0.0, 0.0),
    ]
}

pub(super) fn cloth(cloth: &Cloth) -> Vec<Vec4> {
    let [primary, secondary, tertiary] = cloth.dyes;
    let [has_pattern, has_print, has_weave] = [
        cloth.pattern.is_some(),
        cloth.print.is_some(),
        cloth.weave.is_some(),
    ]
    .map(f32::from);
    vec![
        primary.extend(cloth.sheen),
        secondary.extend(cloth.gloss),
        tertiary.extend(cloth.grain),
        cloth.tiling.extend(has_pattern).extend(has_print),
        Vec4::new(
            cloth.metal,
            cloth.glow,
            f32::from(cloth.creases.is_some()),
            cloth.fold_shade,
        ),
        pack(&[cloth.weave_tiling, has_weave]),
    ]
}

#[cfg(test)]
mod hair_tests {
    use super::super::probe::Probe;
    use super::*;
    use flaneur_people::catalog::Catalog;
    use flaneur_people::internal::to_srgb;

    #[test]
    fn every_hair_colour_is_the_same_in_glsl_and_its_matcap_holds_the_usual_strand() {
        const TEXT: &str = "#include \"hair.glsl\"
            vec4 probe(vec2 at) { return vec4(sqrt(strand_colour(at.x)), 1.0); }";
        let catalog =
            Catalog::load(crate::content::GameCatalog::built_in_files().unwrap()).unwrap();
        assert_eq!(catalog.hair_colours.len(), 35);
        for swatch in catalog.hair_colours.iter() {
            let colour = swatch.strands;
            let material = hair(&Hair::new(colour, Default::default()));
            let probe = Probe::new(TEXT).size(32, 1).material(&material);
            probe.assert_matches(move |at| colour.rgb(at.x).powf(0.5).extend(1.0));
            let middle = Vec4::from(Hair::paint_ball(&colour).get_pixel(8, 11).0.map(f32::from))
                .truncate()
                / 255.0;
            assert!(
                to_srgb(middle * middle).abs_diff_eq(to_srgb(colour.rgb(Hair::USUAL)), 0.02),
                "{}",
                swatch.name
            );
        }
    }
}
