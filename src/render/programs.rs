//! Compiles `shaders/` into one pipeline for each kind of draw on each stage.
//!
//! Variants are chosen by `#define`, never by a branch, because a software renderer runs both sides of
//! every branch. `#include "name"` inserts a file once. Errors name the file and line at fault.

use std::collections::HashMap;
use std::fmt::Write;

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Comparison, CullFace, Equation, Pipeline,
    PipelineParams, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType,
    VertexAttribute, VertexFormat, VertexStep,
};

use super::gl::Gpu;
use super::skins::{PASS_SAMPLERS, SKIN_SAMPLERS, SkinPass};
use super::source::Source;
use super::{Quality, materials};
use crate::catalog::{ContentError, Files};
use crate::scenery::Finish;
use crate::screens::Stage;

pub(super) const FINISHES: [Finish; 10] = [
    Finish::Matte,
    Finish::Glass,
    Finish::Foliage,
    Finish::Flagstones,
    Finish::Setts,
    Finish::Brick,
    Finish::Glow,
    Finish::Window,
    Finish::Water,
    Finish::Signal,
];

/// How one of a person's surfaces is shaded. Outer layers come first, so that they hide the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Shading {
    Cloth,
    PatternedCloth,
    Hair,
    Face,
    Skin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Program {
    Person { shading: Shading, near: bool },
    PersonDepth,
    Wireframe { lines: bool },
    Scenery { finish: usize },
    SceneryDepth,
    Blob,
    Backdrop,
    Copy,
    SkinPass(SkinPass),
}

impl Program {
    fn all(stage: Stage) -> Vec<Self> {
        use Shading::*;
        let mut all = vec![Self::PersonDepth, Self::Blob, Self::Backdrop, Self::Copy];
        for flag in [false, true] {
            all.push(Self::Wireframe { lines: flag });
            all.extend(
                [Cloth, PatternedCloth, Hair, Face, Skin].map(|shading| Self::Person { shading, near: flag }),
            );
        }
        if stage == Stage::Studio {
            all.extend([SkinPass::Tone, SkinPass::Decal, SkinPass::NormalBlend].map(Self::SkinPass));
        }
        if stage == Stage::Street {
            all.push(Self::SceneryDepth);
            all.extend((0..FINISHES.len()).map(|finish| Self::Scenery { finish }));
        }
        all
    }

    /// The vertex shader, the fragment shader, and the names defined for both.
    fn files(self) -> (&'static str, &'static str, String) {
        let (vertex, fragment, flag) = match self {
            Self::Person { shading, .. } => match shading {
                Shading::Cloth => ("person.vert", "cloth.frag", ""),
                Shading::PatternedCloth => ("person.vert", "cloth.frag", "PATTERN"),
                Shading::Hair => ("person.vert", "hair.frag", ""),
                Shading::Face => ("person.vert", "skin.frag", "FACE"),
                Shading::Skin => ("person.vert", "skin.frag", ""),
            },
            Self::PersonDepth => ("person.vert", "depth.frag", "DEPTH_ONLY"),
            Self::Wireframe { lines } => ("person.vert", "wireframe.frag", if lines { "LINES" } else { "" }),
            Self::Scenery { finish } => {
                return ("scenery.vert", "scenery.frag", format!("{:?}", FINISHES[finish]).to_uppercase());
            }
            Self::SceneryDepth => ("scenery.vert", "depth.frag", "DEPTH_ONLY"),
            Self::Blob => ("blob.vert", "blob.frag", ""),
            Self::Backdrop => ("screen.vert", "backdrop.frag", ""),
            Self::SkinPass(SkinPass::Tone) => ("atlas.vert", "skin_tone.frag", ""),
            Self::SkinPass(SkinPass::Decal) => ("atlas.vert", "decal.frag", ""),
            Self::SkinPass(SkinPass::NormalBlend) => ("atlas.vert", "normal_blend.frag", ""),
            Self::Copy => ("screen.vert", "copy.frag", ""),
        };
        let near = if matches!(self, Self::Person { near: true, .. }) { " NEAR" } else { "" };
        (vertex, fragment, format!("{flag}{near}"))
    }

    /// The vertex and the fragment shader, complete.
    fn sources(self, files: &Files, stage: Stage, quality: Quality) -> Result<[Source; 2], ContentError> {
        let (vertex, fragment, flags) = self.files();
        let mut prelude = materials::definitions(self.material_size().max(1));
        let stage_name = format!("{stage:?}").to_uppercase();
        for name in flags.split_whitespace().chain([stage_name.as_str()]) {
            let _ = writeln!(prelude, "#define {name}");
        }
        // Far away a shadow's blur is under a pixel, and on the ground four taps hide the texels.
        let most = match (self, stage) {
            (Self::Person { near: true, .. }, _) => u32::MAX,
            (Self::Person { .. }, Stage::Street) => 1,
            _ => 4,
        };
        let _ = writeln!(prelude, "#define SHADOW_TAPS {}", quality.shadow_taps(stage).min(most));
        Ok([Source::new(files, &prelude, vertex)?, Source::new(files, &prelude, fragment)?])
    }

    /// How many vectors of `material` it reads.
    fn material_size(self) -> usize {
        match self {
            Self::Person { shading: Shading::Face, .. } => materials::FACE_SIZE,
            Self::Person { shading: Shading::Cloth | Shading::PatternedCloth, .. } => materials::CLOTH_SIZE,
            Self::Person { .. } | Self::Wireframe { .. } | Self::SkinPass(_) => materials::PLAIN_SIZE,
            _ => 0,
        }
    }

    fn meta(self) -> ShaderMeta {
        let mut uniforms = vec![
            UniformDesc::new("matrices", UniformType::Mat4).array(3),
            UniformDesc::new("frame", UniformType::Float4).array(18),
            UniformDesc::new("draw", UniformType::Float4),
        ];
        if self.material_size() > 0 {
            uniforms.push(UniformDesc::new("material", UniformType::Float4).array(self.material_size()));
        }
        let images: &[&str] = match self {
            Self::Copy => &["picture"],
            Self::SkinPass(_) => &PASS_SAMPLERS,
            Self::Person { shading: Shading::Face | Shading::Skin, .. } => &[
                &["people_shadow", "scenery_shadow", "ground_map", "bones"],
                &SKIN_SAMPLERS[..],
                &["hair_ball"],
            ]
            .concat(),
            _ => &[
                "people_shadow",
                "scenery_shadow",
                "ground_map",
                "bones",
                "detail_map",
                "pattern_map",
                "print_map",
                "weave_map",
            ],
        };
        let images = images.iter().map(|&name| name.to_owned()).collect();
        ShaderMeta { uniforms: UniformBlockLayout { uniforms }, images }
    }

    fn pipeline(self, gpu: Gpu, shader: ShaderId) -> Pipeline {
        use VertexFormat::*;
        let attributes: &[(&str, VertexFormat)] = match self.files().0 {
            "person.vert" => &[
                ("position", Float3),
                ("normal", Float3),
                ("tangent", Float4),
                ("uv", Float2),
                ("pattern_uv", Float2),
                ("joints", Byte4),
                ("weights", Byte4),
                ("openness", Float1),
            ],
            "scenery.vert" => &[
                ("position", Float3),
                ("normal", Float3),
                ("colour", Float3),
                ("openness", Float1),
                ("finish", Float1),
            ],
            _ => &[("corner", Float2)],
        };
        let mut attributes: Vec<_> =
            attributes.iter().map(|&(name, format)| VertexAttribute::new(name, format)).collect();
        let mut layouts = vec![BufferLayout::default()];
        let mut params =
            PipelineParams { depth_test: Comparison::LessOrEqual, depth_write: true, ..Default::default() };
        match self {
            // The inside of a sleeve is under a pixel in the distance, and half of the triangles.
            Self::Person { shading: Shading::Face | Shading::Skin, .. }
            | Self::Person { shading: Shading::Cloth | Shading::PatternedCloth, near: false }
            | Self::Scenery { .. } => params.cull_face = CullFace::Back,
            Self::Blob => {
                let instanced = [("centre", Float3), ("axes", Float4), ("darkness", Float2)];
                attributes
                    .extend(instanced.map(|(name, format)| VertexAttribute::with_buffer(name, format, 1)));
                layouts.push(BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() });
                let multiply = BlendFactor::Value(BlendValue::SourceColor);
                params.color_blend = Some(BlendState::new(Equation::Add, BlendFactor::Zero, multiply));
            }
            Self::SkinPass(SkinPass::Decal) => {
                let alpha = BlendValue::SourceAlpha;
                let over = BlendState::new(
                    Equation::Add,
                    BlendFactor::Value(alpha),
                    BlendFactor::OneMinusValue(alpha),
                );
                let kept = BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One);
                params =
                    PipelineParams { color_blend: Some(over), alpha_blend: Some(kept), ..Default::default() };
            }
            Self::Copy | Self::SkinPass(_) => params = PipelineParams::default(),
            _ => {}
        }
        gpu.new_pipeline(&layouts, &attributes, shader, params)
    }
}

/// Every pipeline.
pub(super) struct Programs(HashMap<(Program, bool), (ShaderId, Pipeline)>);

impl Programs {
    /// Leaves nothing behind on an error.
    pub(super) fn new(gpu: Gpu, files: &Files, quality: Quality) -> Result<Self, ContentError> {
        let mut programs = Self(HashMap::new());
        let mut compile = |stage: Stage, program: Program| {
            let [vertex, fragment] = program.sources(files, stage, quality)?;
            let source = ShaderSource::Glsl { vertex: &vertex.text, fragment: &fragment.text };
            let shader = gpu.new_shader(source, program.meta());
            let shader = shader.map_err(|error| Source::explain(files, [&vertex, &fragment], error))?;
            programs.0.insert((program, stage == Stage::Studio), (shader, program.pipeline(gpu, shader)));
            Ok(())
        };
        let compiled = [Stage::Studio, Stage::Street].into_iter().try_for_each(|stage| {
            Program::all(stage).into_iter().try_for_each(|program| compile(stage, program))
        });
        if compiled.is_err() {
            programs.delete(gpu);
        }
        compiled.map(|()| programs)
    }

    pub(super) fn apply(&self, gpu: Gpu, stage: Stage, program: Program) {
        gpu.apply_pipeline(&self.0[&(program, stage == Stage::Studio)].1);
    }

    pub(super) fn delete(&mut self, gpu: Gpu) {
        for (_, (shader, pipeline)) in self.0.drain() {
            gpu.delete_pipeline(pipeline);
            gpu.delete_shader(shader);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// Mesa forgives more than other drivers do, so the reference compiler has the last word.
    #[test]
    fn every_program_is_valid_glsl_150() {
        let (files, folder) = (Files::built_in().unwrap(), tempfile::tempdir().unwrap());
        let mut command = Command::new("glslangValidator");
        for (stage, quality) in
            [(Stage::Studio, Quality::High), (Stage::Street, Quality::High), (Stage::Street, Quality::Low)]
        {
            for (index, program) in Program::all(stage).into_iter().enumerate() {
                for (source, ending) in
                    program.sources(&files, stage, quality).unwrap().iter().zip(["vert", "frag"])
                {
                    let path = folder.path().join(format!("{stage:?}_{quality:?}_{index}.{ending}"));
                    std::fs::write(&path, &source.text).unwrap();
                    command.arg(path);
                }
            }
        }
        let output = command.output().expect("glslangValidator, which scripts/test installs");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }

    #[test]
    fn finishes_are_listed_by_their_numbers() {
        assert!(FINISHES.iter().enumerate().all(|(number, &finish)| finish as usize == number));
    }
}
