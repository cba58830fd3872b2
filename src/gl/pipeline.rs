//! A linked program, with the layout of its inputs and the state that it draws in.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use glow::HasContext;

use super::buffer::Buffer;
use super::context::{Gpu, SAMPLER_UNITS};
use super::tally::Timed;
use super::texture::Texture;

/// A field of a vertex, by its name in the shader. Fields lie in the order given, with no padding.
#[derive(Clone, Copy, Debug)]
pub enum Attribute {
    Floats(&'static str, i32),
    /// Four bytes, which the shader reads as floats from 0 to 255.
    Bytes(&'static str),
    /// The same from −128 to 127.
    SignedBytes(&'static str),
    /// Four `i16`, which the shader reads as floats.
    Shorts(&'static str),
}

/// An array in the shader, with its length.
#[derive(Clone, Copy, Debug)]
pub enum Uniform {
    Matrices(&'static str, usize),
    Vectors(&'static str, usize),
}

/// How a fragment meets what is there. Blending leaves the target's alpha as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    #[default]
    Replace,
    /// By its straight alpha.
    Over,
    Multiply,
}

#[derive(Clone, Debug, Default)]
pub struct PipelinePlan {
    pub vertex: &'static [Attribute],
    /// From a second buffer, which advances once an instance.
    pub instance: &'static [Attribute],
    /// In the order of the floats that [`Pipeline::draw`] is given.
    pub uniforms: Vec<Uniform>,
    /// In the order of the textures that [`Pipeline::bind`] is given.
    pub samplers: Vec<String>,
    pub tests_depth: bool,
    pub writes_depth: bool,
    pub culls_backs: bool,
    pub blend: Blend,
}

/// The driver's log.
#[derive(Debug)]
pub enum ShaderError {
    Vertex(String),
    Fragment(String),
    Link(String),
}

pub struct Pipeline {
    gpu: Gpu,
    program: glow::Program,
    plan: PipelinePlan,
    /// For each of the plan's uniforms, where it is, unless the shaders never read it.
    locations: Vec<Option<glow::UniformLocation>>,
    /// The values that each uniform was last given, so that they are not sent again.
    sent: RefCell<Vec<Vec<f32>>>,
    /// The bytes in an index of the buffer that is bound.
    index_size: Cell<usize>,
}

impl Attribute {
    fn name(self) -> &'static str {
        let (Self::Floats(name, _)
        | Self::Bytes(name)
        | Self::SignedBytes(name)
        | Self::Shorts(name)) = self;
        name
    }

    fn bytes(self) -> i32 {
        match self {
            Self::Floats(_, count) => 4 * count,
            Self::Bytes(_) | Self::SignedBytes(_) => 4,
            Self::Shorts(_) => 8,
        }
    }
}

/// A program that the driver has been given. Many drivers, and browsers, compile several at once until they are asked how
/// one went.
pub struct Linking {
    pipeline: Pipeline,
    /// The vertex shader and the fragment shader.
    shaders: [glow::Shader; 2],
}

impl Linking {
    pub fn start(
        gpu: &Gpu,
        vertex: &str,
        fragment: &str,
        plan: PipelinePlan,
    ) -> Result<Self, ShaderError> {
        assert!(plan.samplers.len() <= SAMPLER_UNITS);
        let gl = gpu.gl();
        // SAFETY: see the module.
        unsafe {
            let program = gl.create_program().map_err(ShaderError::Link)?;
            let pipeline = Pipeline {
                gpu: gpu.clone(),
                program,
                sent: vec![Vec::new(); plan.uniforms.len()].into(),
                plan,
                locations: Vec::new(),
                index_size: Cell::default(),
            };
            let compile = |kind, source| {
                let shader = gl.create_shader(kind).map_err(ShaderError::Link)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
                Ok(shader)
            };
            let shaders = [
                compile(glow::VERTEX_SHADER, vertex)?,
                compile(glow::FRAGMENT_SHADER, fragment)?,
            ];
            for (attribute, index) in pipeline
                .plan
                .vertex
                .iter()
                .chain(pipeline.plan.instance)
                .zip(0..)
            {
                gl.bind_attrib_location(program, index, attribute.name());
            }
            gl.link_program(program);
            Ok(Self { pipeline, shaders })
        }
    }

    /// Waits for the driver.
    pub fn finish(self) -> Result<Pipeline, ShaderError> {
        let Self {
            mut pipeline,
            shaders,
        } = self;
        let (gpu, program) = (pipeline.gpu.clone(), pipeline.program);
        let gl = gpu.gl();
        // SAFETY: see the module.
        unsafe {
            let is_linked = gl.get_program_link_status(program);
            let logs = shaders.map(|shader| {
                let log = (!is_linked && !gl.get_shader_compile_status(shader))
                    .then(|| gl.get_shader_info_log(shader));
                gl.delete_shader(shader);
                log
            });
            match logs {
                [Some(log), _] => return Err(ShaderError::Vertex(log)),
                [_, Some(log)] => return Err(ShaderError::Fragment(log)),
                _ if !is_linked => return Err(ShaderError::Link(gl.get_program_info_log(program))),
                _ => {}
            }
            // A driver would feed such an input with whatever lies at the location that it picks.
            let given = || pipeline.plan.vertex.iter().chain(pipeline.plan.instance);
            let inputs = (0..gl.get_active_attributes(program))
                .filter_map(|index| gl.get_active_attribute(program, index));
            let mut names = inputs
                .map(|input| input.name)
                .filter(|name| !name.starts_with("gl_"));
            if let Some(name) = names.find(|name| given().all(|attribute| attribute.name() != name))
            {
                let cause = format!(
                    "the game's meshes have no input \"{name}\"; start from the built-in shader"
                );
                return Err(ShaderError::Vertex(cause));
            }
            gl.use_program(Some(program));
            for (name, unit) in pipeline.plan.samplers.iter().zip(0..) {
                gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), unit);
            }
            let locate = |&(Uniform::Matrices(name, _) | Uniform::Vectors(name, _)): &Uniform| {
                gl.get_uniform_location(program, name)
            };
            pipeline.locations = pipeline.plan.uniforms.iter().map(locate).collect();
            Ok(pipeline)
        }
    }
}

impl Pipeline {
    /// Makes it the one that draws. Call it before [`Self::bind`] and [`Self::draw`].
    pub fn apply(&self) -> &Self {
        let Self { gpu, plan, .. } = self;
        let gl = gpu.gl();
        let _timed = gpu.timed();
        gpu.switch(glow::DEPTH_TEST, plan.tests_depth);
        gpu.switch(glow::CULL_FACE, plan.culls_backs);
        gpu.switch(glow::BLEND, plan.blend != Blend::Replace);
        gpu.context().vertices.take();
        let wanted = (1 << (plan.vertex.len() + plan.instance.len())) - 1;
        let enabled = gpu.context().attributes.replace(wanted);
        // SAFETY: see the module.
        unsafe {
            gl.use_program(Some(self.program));
            gl.depth_mask(plan.writes_depth);
            match plan.blend {
                Blend::Replace => {}
                Blend::Over => gl.blend_func_separate(
                    glow::SRC_ALPHA,
                    glow::ONE_MINUS_SRC_ALPHA,
                    glow::ZERO,
                    glow::ONE,
                ),
                Blend::Multiply => {
                    gl.blend_func_separate(glow::ZERO, glow::SRC_COLOR, glow::ZERO, glow::ONE)
                }
            }
            for index in (0..u32::BITS).filter(|index| (wanted ^ enabled) >> index & 1 == 1) {
                match wanted >> index & 1 {
                    1 => gl.enable_vertex_attrib_array(index),
                    _ => gl.disable_vertex_attrib_array(index),
                }
            }
        }
        self
    }

    /// Sets what the next draws read. Textures beyond the plan's samplers are ignored.
    pub fn bind(&self, vertices: &Buffer, indices: &Buffer, textures: &[&Texture]) {
        let context = self.gpu.context();
        let bound = if context.draws_edges.get() {
            indices.edges()
        } else {
            indices.name
        };
        let _timed = self.gpu.timed();
        self.index_size.set(indices.element_size);
        if context.vertices.replace(Some(vertices.name)) != Some(vertices.name) {
            self.point_attributes(self.plan.vertex, 0, vertices, 0);
        }
        // SAFETY: see the module.
        unsafe {
            context
                .gl
                .bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(bound));
            for (unit, texture) in textures.iter().enumerate().take(self.plan.samplers.len()) {
                if context.textures[unit].replace(Some(texture.name())) != Some(texture.name()) {
                    context.gl.active_texture(glow::TEXTURE0 + unit as u32);
                    context
                        .gl
                        .bind_texture(glow::TEXTURE_2D, Some(texture.name()));
                }
            }
        }
    }

    /// Draws some of the bound triangles, with these values for the plan's uniforms.
    pub fn draw(&self, uniforms: &[f32], triangles: Range<usize>) {
        self.set_uniforms(uniforms);
        let (mode, count, kind, offset) = self.index_span(triangles);
        let _timed = self.drawing();
        // SAFETY: see the module. An index buffer is bound, so the offset is no address.
        unsafe { self.gpu.gl().draw_elements(mode, count, kind, offset) }
    }

    /// The same, once for each of the first `count` instances in a buffer.
    pub fn draw_instances(
        &self,
        uniforms: &[f32],
        triangles: Range<usize>,
        instances: &Buffer,
        count: usize,
    ) {
        self.point_attributes(self.plan.instance, self.plan.vertex.len(), instances, 1);
        self.set_uniforms(uniforms);
        let (mode, indices, kind, offset) = self.index_span(triangles);
        let _timed = self.drawing();
        // SAFETY: see the module. An index buffer is bound, so the offset is no address.
        unsafe {
            self.gpu
                .gl()
                .draw_elements_instanced(mode, indices, kind, offset, count as i32)
        }
    }

    /// What a range of triangles is drawn as, how many indices it has, their type, and the byte at which they start.
    fn index_span(&self, triangles: Range<usize>) -> (u32, i32, u32, i32) {
        let (mode, each) = if self.gpu.context().draws_edges.get() {
            (glow::LINES, 6)
        } else {
            (glow::TRIANGLES, 3)
        };
        let size = self.index_size.get();
        let kind = if size == 2 {
            glow::UNSIGNED_SHORT
        } else {
            glow::UNSIGNED_INT
        };
        (
            mode,
            (each * triangles.len()) as i32,
            kind,
            (each * size * triangles.start) as i32,
        )
    }

    fn drawing(&self) -> Timed<'_> {
        self.gpu.count(|tally| tally.draws += 1);
        self.gpu.timed()
    }

    fn point_attributes(
        &self,
        attributes: &[Attribute],
        first: usize,
        buffer: &Buffer,
        divisor: u32,
    ) {
        let gl = self.gpu.gl();
        let stride = attributes.iter().map(|attribute| attribute.bytes()).sum();
        let mut offset = 0;
        // SAFETY: see the module. A buffer is bound, so the offsets are no addresses.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer.name));
            for (attribute, index) in attributes.iter().zip(first as u32..) {
                let (count, kind) = match *attribute {
                    Attribute::Floats(_, count) => (count, glow::FLOAT),
                    Attribute::Bytes(_) => (4, glow::UNSIGNED_BYTE),
                    Attribute::SignedBytes(_) => (4, glow::BYTE),
                    Attribute::Shorts(_) => (4, glow::SHORT),
                };
                gl.vertex_attrib_pointer_f32(index, count, kind, false, stride, offset);
                gl.vertex_attrib_divisor(index, divisor);
                offset += attribute.bytes();
            }
        }
    }

    fn set_uniforms(&self, mut values: &[f32]) {
        let gl = self.gpu.gl();
        let mut sent = self.sent.borrow_mut();
        let uniforms = self.plan.uniforms.iter().zip(&self.locations);
        for ((uniform, location), sent) in uniforms.zip(sent.iter_mut()) {
            let floats = match *uniform {
                Uniform::Matrices(_, count) => 16 * count,
                Uniform::Vectors(_, count) => 4 * count,
            };
            let own = values
                .split_off(..floats)
                .expect("a value for every uniform");
            if location.is_none() || own == sent {
                continue;
            }
            own.clone_into(sent);
            let _timed = self.gpu.uploading(size_of_val(own));
            // SAFETY: see the module.
            unsafe {
                match uniform {
                    Uniform::Matrices(..) => {
                        gl.uniform_matrix_4_f32_slice(location.as_ref(), false, own)
                    }
                    Uniform::Vectors(..) => gl.uniform_4_f32_slice(location.as_ref(), own),
                }
            }
        }
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        // SAFETY: see the module.
        self.gpu
            .delete(|gl| unsafe { gl.delete_program(self.program) });
    }
}
