//! Checks that `shaders/cloth.glsl` agrees with `flaneur_people::paint::Cloth` on the CPU.

use std::sync::Arc;

use flaneur_people::paint::{Cloth, PackedPicture, SurfacePoint, pattern_mask};
use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};

use super::materials;
use super::probe::Probe;

#[test]
fn dyes_patterns_details_and_prints_agree_in_glsl_and_on_the_cpu() {
    let text = "#define PATTERN\n#include \"cloth.glsl\"\n\
        vec4 probe(vec2 at) { return vec4(cloth_albedo(at, 0.005 + 0.24 * at).rgb, 1.0); }";
    let ramps = |texel: fn(u8, u8) -> [u8; 4]| {
        RgbaImage::from_fn(16, 16, |x, y| Rgba(texel(x as u8, y as u8)))
    };
    let detail = ramps(|x, y| {
        [
            x.saturating_sub(10) * 50,
            y.saturating_sub(11) * 60,
            90 + 3 * x,
            128,
        ]
    });
    // A software renderer filters to 8 bits, and squaring a bright ink would double that error.
    let print = ramps(|x, y| {
        if x < 5 && y < 5 {
            [20 * x, 70, 15 * y, 200]
        } else {
            [0; 4]
        }
    });
    let catalog = crate::content::GameCatalog::built_in().unwrap().people;
    for name in ["tartan", "floral", "camouflage"] {
        let mask = pattern_mask(catalog.patterns.named(name).unwrap());
        let mut cloth = Cloth::plain([
            Vec3::new(0.5, 0.2, 0.1),
            Vec3::new(0.1, 0.45, 0.3),
            Vec3::new(0.3, 0.3, 0.55),
        ]);
        cloth.pattern = Some(Arc::new(mask.clone()));
        cloth.tiling = Vec2::splat(4.0);
        cloth.detail = Some(Arc::new(PackedPicture::new(&detail)));
        cloth.print = Some(Arc::new(PackedPicture::new(&print)));
        Probe::new(text)
            .material(&materials::cloth(&cloth))
            .texture("detail_map", &detail)
            .texture("pattern_map", &mask)
            .texture("print_map", &print)
            .assert_matches(|at| {
                cloth
                    .albedo(SurfacePoint {
                        uv: at,
                        pattern_uv: 0.005 + 0.24 * at,
                        ..SurfacePoint::default()
                    })
                    .extend(1.0)
            });
    }
}
