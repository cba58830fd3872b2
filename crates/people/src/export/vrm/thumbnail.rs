//! A portrait, drawn on the CPU from the file's own meshes and textures.

use glam::{Quat, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4, vec3};
use image::{DynamicImage, GenericImageView, RgbImage, RgbaImage, imageops};

use crate::body::Skeleton;
use crate::catalog::Bone;
use crate::catalog::colour::texel_from_srgb;
use crate::export::material::PackedMaterial;
use crate::export::mesh_node::Level;
use crate::export::primitive::Primitive;
use crate::paint::encode;

/// Pixels. It is drawn at twice this, and reduced.
const SIDE: u32 = 256;
const DRAWN: u32 = 2 * SIDE;
/// Metres across the picture.
const FRAME: f32 = 0.4;
const TURN: f32 = 0.25;
/// Linear RGB, and the direction of the key light as the camera sees it.
const BACKGROUND: Vec3 = vec3(0.42, 0.5, 0.58);
const KEY: Vec3 = vec3(-0.42, 0.42, 0.8);

struct Canvas {
    picture: RgbaImage,
    /// Metres toward the camera.
    depths: Vec<f32>,
}

pub(super) fn draw(skeleton: &Skeleton, level: &Level) -> RgbImage {
    let mut canvas = Canvas {
        picture: RgbaImage::from_pixel(DRAWN, DRAWN, encode(BACKGROUND)),
        depths: vec![f32::MIN; (DRAWN * DRAWN) as usize],
    };
    let centre = skeleton.joint(Bone::LeftEye) * vec3(0.0, 1.0, 0.5) - Vec3::Y * 0.01;
    for primitive in level.primitives() {
        canvas.draw(primitive, &level.materials[primitive.material], centre);
    }
    DynamicImage::from(imageops::thumbnail(&canvas.picture, SIDE, SIDE)).into_rgb8()
}

impl Canvas {
    fn draw(&mut self, primitive: &Primitive, material: &PackedMaterial, centre: Vec3) {
        let turn = Quat::from_rotation_y(TURN);
        let vertices = &primitive.mesh.vertices;
        for corners in &primitive.mesh.triangles {
            let corners = corners.map(|corner| corner as usize);
            let seen = corners.map(|corner| turn * (vertices[corner].position - centre));
            let [a, b, c] =
                seen.map(|point| (0.5 + point.xy() * Vec2::new(1.0, -1.0) / FRAME) * DRAWN as f32);
            let area = (b - a).perp_dot(c - a);
            let low = a.min(b).min(c).as_uvec2();
            let high = a.max(b).max(c).ceil().as_uvec2().min(UVec2::splat(DRAWN));
            for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
                let [a, b, c] =
                    [a, b, c].map(|corner| corner - Vec2::new(x as f32, y as f32) - 0.5);
                let shares = vec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
                let depth = shares.dot(seen.map(|point| point.z).into());
                let nearest = &mut self.depths[(y * DRAWN + x) as usize];
                if !(shares.cmpge(Vec3::ZERO).all() && depth > *nearest) {
                    continue;
                }
                let (mut uv, mut normal, mut tint) = (Vec2::ZERO, Vec3::ZERO, Vec4::ZERO);
                for (corner, share) in corners.into_iter().zip(shares.to_array()) {
                    uv += share * vertices[corner].uv;
                    normal += share * vertices[corner].normal;
                    tint += share * *primitive.colours.get(corner).unwrap_or(&Vec4::ONE);
                }
                let colour = tint * texel(material, uv);
                if colour.w >= material.alpha_cutoff.unwrap_or(0.0) {
                    *nearest = depth;
                    self.picture[(x, y)] =
                        encode(lit(colour.truncate(), turn * normal.normalize_or(Vec3::Z)));
                }
            }
        }
    }
}

/// Linear, with its opacity.
fn texel(material: &PackedMaterial, uv: Vec2) -> Vec4 {
    let picture = &material.colour.texels;
    let size = UVec2::from(picture.dimensions());
    let at = ((uv - uv.floor()) * size.as_vec2())
        .as_uvec2()
        .min(size - 1);
    let shown = Vec4::from(picture.get_pixel(at.x, at.y).0.map(f32::from)) / 255.0;
    texel_from_srgb(shown.truncate()).extend(shown.w)
}

/// A warm key that wraps round, a cool sky, and the sheen that gives dark skin its form.
fn lit(albedo: Vec3, normal: Vec3) -> Vec3 {
    let key = ((normal.dot(KEY) + 0.3) / 1.3).max(0.0) * vec3(0.85, 0.8, 0.72);
    let sky = (0.3 + 0.1 * normal.y) * vec3(0.9, 1.0, 1.15);
    let sheen = 0.045 * normal.dot((KEY + Vec3::Z).normalize()).max(0.0).powi(18);
    albedo * (key + sky) + sheen
}
