//! Runs a piece of GLSL in a real GL context and reads it back, to compare it with the same maths
//! on the CPU.
//!
//! A process can open one window, so all tests share one, on a thread of its own.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{OnceLock, mpsc};

use flaneur_people::catalog::Files;
use glam::{UVec2, Vec2, Vec4};
use image::RgbaImage;

use super::materials;
use super::source::ShaderSource;
use crate::gl::{
    Attribute, Buffer, Clear, Gpu, Linking, PipelinePlan, Range, Target, Texture, Uniform, Usage,
};

const VERTEX: &str = "in vec2 corner; out vec2 probed;
void main() { probed = 0.5 + 0.5 * corner; gl_Position = vec4(corner, 0.0, 1.0); }";
const MATERIAL_SIZE: usize = materials::LARGEST_SIZE;
/// In steps of 1/255.
const TOLERANCE: f32 = 2.0;

/// Runs `work` on the window's thread. A panic there becomes the caller's.
pub(super) fn in_gl<T: Send + 'static>(work: impl FnOnce(&Gpu) -> T + Send + 'static) -> T {
    type Job = Box<dyn FnOnce(&Gpu) + Send>;
    static JOBS: OnceLock<mpsc::Sender<Job>> = OnceLock::new();
    let jobs = JOBS.get_or_init(|| {
        let (jobs, queue) = mpsc::channel::<Job>();
        std::thread::spawn(|| {
            let serve = |window: &crate::window::Window| {
                queue.into_iter().for_each(|job| job(window.gpu()));
                Ok(())
            };
            crate::window::with_hidden(serve).unwrap()
        });
        jobs
    });
    let (reply, outcome) = mpsc::channel();
    let _ = jobs.send(Box::new(move |gpu| {
        drop(reply.send(panic::catch_unwind(AssertUnwindSafe(|| work(gpu)))))
    }));
    let outcome = outcome
        .recv()
        .expect("a display, which scripts/test provides");
    outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
}

/// GLSL that defines `vec4 probe(vec2 at)`, with its inputs. `at` runs from 0 at the top left to 1.
#[derive(Clone)]
pub(super) struct Probe {
    text: String,
    paint: String,
    material: Vec<Vec4>,
    textures: Vec<(String, RgbaImage)>,
    size: UVec2,
}

impl Probe {
    /// The text may include any shader file that has no `main`, and may read `material`.
    pub fn new(text: impl Into<String>) -> Self {
        let material = vec![Vec4::ZERO; MATERIAL_SIZE];
        Self {
            text: text.into(),
            paint: String::new(),
            material,
            textures: Vec::new(),
            size: UVec2::splat(128),
        }
    }

    /// What `#include "paint"` stands for.
    pub fn paint(self, text: &str) -> Self {
        Self {
            paint: text.into(),
            ..self
        }
    }

    pub fn material(mut self, values: &[Vec4]) -> Self {
        self.material[..values.len()].copy_from_slice(values);
        self
    }

    /// Binds a picture to the sampler called `name`: bilinear, clamped and without mipmaps.
    pub fn texture(mut self, name: &str, picture: &RgbaImage) -> Self {
        self.textures.push((name.to_owned(), picture.clone()));
        self
    }

    pub fn size(self, width: u32, height: u32) -> Self {
        Self {
            size: UVec2::new(width, height),
            ..self
        }
    }

    /// Panics unless every channel of every pixel is within 2/255 of `reference`, clamped to 0..=1,
    /// and the picture has more than one colour.
    #[track_caller]
    pub fn assert_matches(self, reference: impl Fn(Vec2) -> Vec4) {
        let size = self.size.as_vec2();
        let picture = in_gl(move |gpu| self.draw(gpu));
        assert_agree(&picture, |x, y| {
            reference((UVec2::new(x, y).as_vec2() + 0.5) / size)
        });
    }

    fn sources(&self, files: &mut Files) -> [ShaderSource; 2] {
        let main = "in vec2 probed;\nvoid main() { fragment = probe(probed); }";
        let mut sources = |header: &str| {
            [
                ("probe.vert", VERTEX.to_owned()),
                ("probe.frag", format!("{header}\n{}\n{main}", self.text)),
            ]
            .map(|(name, text)| {
                flaneur_people::internal::add_unchecked_file(
                    files,
                    name,
                    name.into(),
                    text.into_bytes(),
                );
                let prelude = materials::definitions(MATERIAL_SIZE)
                    + &super::programs::definitions(crate::scene::Quality::Low, 0)
                    + "#define STUDIO\n";
                ShaderSource::new(files, &prelude, &self.paint, name).unwrap()
            })
        };
        // person.glsl declares these two itself.
        let plain = sources("");
        match plain[1].text.contains("out vec4 fragment;") {
            true => plain,
            false => sources("out vec4 fragment;\nuniform vec4 material[MATERIAL_SIZE];"),
        }
    }

    fn draw(&self, gpu: &Gpu) -> RgbaImage {
        let mut files = crate::content::GameCatalog::built_in_files().unwrap();
        let [vertex, fragment] = self.sources(&mut files);
        let plan = PipelinePlan {
            vertex: &[Attribute::Floats("corner", 2)],
            uniforms: vec![Uniform::Vectors("material", MATERIAL_SIZE)],
            samplers: self.textures.iter().map(|(name, _)| name.clone()).collect(),
            ..PipelinePlan::default()
        };
        let pipeline = Linking::start(gpu, &vertex.text, &fragment.text, plan)
            .and_then(Linking::finish)
            .unwrap_or_else(|error| {
                panic!(
                    "{}",
                    ShaderSource::explain(&files, [&vertex, &fragment], error)
                )
            });
        let corners = [Vec2::NEG_ONE, Vec2::new(3.0, -1.0), Vec2::new(-1.0, 3.0)];
        let vertices = Buffer::of_vertices(gpu, Usage::Fixed, &corners);
        let indices = Buffer::of_indices(gpu, Usage::Fixed, &[0_u16, 1, 2]);
        let textures: Vec<_> = self
            .textures
            .iter()
            .map(|(_, image)| Texture::from_picture(gpu, image))
            .collect();
        let colour = Texture::blank(gpu, self.size, Range::Unit);
        let target = Target::of_colour(gpu, &colour);
        target.begin(Clear::Nothing);
        pipeline
            .apply()
            .bind(&vertices, &indices, &textures.iter().collect::<Vec<_>>());
        pipeline.draw(bytemuck::cast_slice(&self.material), 0..1);
        target.read()
    }
}

/// Panics unless `picture` has more than one colour, and is everywhere within 2/255 of `reference`.
#[track_caller]
pub(super) fn assert_agree(picture: &RgbaImage, reference: impl Fn(u32, u32) -> Vec4) {
    assert!(
        picture.pixels().any(|pixel| *pixel != picture[(0, 0)]),
        "the GPU drew one flat colour"
    );
    for (x, y, pixel) in picture.enumerate_pixels() {
        let expected = 255.0 * reference(x, y).clamp(Vec4::ZERO, Vec4::ONE);
        let drawn = Vec4::from_array(pixel.0.map(f32::from));
        assert!(
            drawn.abs_diff_eq(expected, TOLERANCE),
            "at ({x}, {y}) the GPU gives {drawn}, the CPU {expected}"
        );
    }
}

#[test]
fn the_noise_is_the_same_on_the_gpu() {
    let text = "#include \"maths.glsl\"\nuniform sampler2D map;
        vec4 probe(vec2 at) { return vec4(hash(int(at.x * 64.0)), at.y, material[1].x, texture(map, at).r); }";
    let map = RgbaImage::from_pixel(1, 1, image::Rgba([51; 4]));
    let probe = Probe::new(text)
        .size(64, 8)
        .material(&[Vec4::ZERO, Vec4::splat(0.7)])
        .texture("map", &map);
    probe.assert_matches(|at| {
        Vec4::new(
            flaneur_people::maths::hash((at.x * 64.0) as i32),
            at.y,
            0.7,
            0.2,
        )
    });
}

#[test]
fn a_vertex_shader_that_reads_what_no_mesh_has_is_refused_by_name() {
    let error = in_gl(|gpu| {
        let mut files = crate::content::GameCatalog::built_in_files().unwrap();
        let [vertex, fragment] =
            Probe::new("vec4 probe(vec2 at) { return at.xyxy; }").sources(&mut files);
        let plan = PipelinePlan {
            vertex: &[Attribute::Floats("position", 2)],
            ..PipelinePlan::default()
        };
        let error = Linking::start(gpu, &vertex.text, &fragment.text, plan)
            .and_then(Linking::finish)
            .err()
            .unwrap();
        ShaderSource::explain(&files, [&vertex, &fragment], error).to_string()
    });
    assert!(
        error.contains("probe.vert") && error.contains("no input \"corner\""),
        "{error}"
    );
}
