//! Writes a formula as a GLSL function.

use std::fmt::Write;

use super::Port;
use super::graph::{Node, NodeId, varies};
use super::lanes::Operation;
use super::tape::Formula;

/// A formula as GLSL, with what depends only on the person taken out to be computed once.
///
/// The text defines the structs `Spot` and `Paint`, of the inputs and the outputs, and `Paint paint(Spot spot)`. It
/// needs `hash` and `noise`, and two macros: `HOISTED(index)` for the vectors that [`Self::uniforms`] gives, and
/// `LIVE(index)` for the shared inputs that change from frame to frame, four to a vector.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Shader {
    /// The structs and the function.
    pub text: String,
    hoisted: Formula,
}

impl Shader {
    /// Shared inputs from the index `first_live` on are read through `LIVE`.
    pub(crate) fn new(
        formula: &Formula,
        inputs: &[Port],
        outputs: &[Port],
        first_live: usize,
    ) -> Self {
        let nodes = &formula.nodes;
        let varies = varies(nodes, first_live);
        let input_names: Vec<String> = inputs.iter().flat_map(components).collect();
        let mut hoisted: Vec<NodeId> = Vec::new();
        let mut operand = |id: NodeId| match nodes[id] {
            Node::Constant(bits) => format!("({:?})", f32::from_bits(bits)),
            Node::Varying(index) => format!("spot.{}", input_names[index]),
            Node::Shared(index) if varies[id] => slot("LIVE", index - first_live),
            _ if varies[id] => format!("v{id}"),
            _ => {
                let index = hoisted
                    .iter()
                    .position(|&known| known == id)
                    .unwrap_or_else(|| {
                        hoisted.push(id);
                        hoisted.len() - 1
                    });
                slot("HOISTED", index)
            }
        };
        let mut text = structure("Spot", inputs) + &structure("Paint", outputs);
        text += "Paint paint(Spot spot) {\nPaint result;\n";
        for (id, node) in nodes.iter().enumerate().filter(|&(id, _)| varies[id]) {
            if let Node::Apply(operation, operands) = *node {
                let _ = writeln!(
                    text,
                    "float v{id} = {};",
                    written(operation, operands.map(&mut operand))
                );
            }
        }
        for (name, &output) in outputs.iter().flat_map(components).zip(&formula.outputs) {
            let _ = writeln!(text, "result.{name} = {};", operand(output));
        }
        Self {
            text: text + "return result;\n}\n",
            hoisted: Formula::new(nodes, &hoisted),
        }
    }

    /// How many vectors `HOISTED` reads.
    pub fn vector_count(&self) -> usize {
        self.hoisted.outputs.len().div_ceil(4)
    }

    /// Those vectors' numbers for one person, with zeros to fill the last.
    pub(crate) fn uniforms(&self, shared: &[f32]) -> Vec<f32> {
        let mut numbers = self.hoisted.once(shared);
        numbers.resize(4 * self.vector_count(), 0.0);
        numbers
    }
}

fn slot(array: &str, index: usize) -> String {
    format!("{array}({}).{}", index / 4, ['x', 'y', 'z', 'w'][index % 4])
}

fn components<'a>(&(name, width): &'a Port) -> impl Iterator<Item = String> + 'a {
    let suffixes = if width == 1 {
        &[""]
    } else {
        &[".x", ".y", ".z", ".w"][..width]
    };
    suffixes.iter().map(move |suffix| format!("{name}{suffix}"))
}

fn structure(name: &str, ports: &[Port]) -> String {
    let field = |&(name, width): &Port| {
        format!("{} {name}; ", ["float", "vec2", "vec3", "vec4"][width - 1])
    };
    format!(
        "struct {name} {{ {}}};\n",
        ports.iter().map(field).collect::<String>()
    )
}

fn written(operation: Operation, [a, b, c]: [String; 3]) -> String {
    match operation {
        Operation::Add => format!("{a} + {b}"),
        Operation::Subtract => format!("{a} - {b}"),
        Operation::Multiply => format!("{a} * {b}"),
        Operation::Reciprocal => format!("1.0 / {a}"),
        Operation::Min => format!("min({a}, {b})"),
        Operation::Max => format!("max({a}, {b})"),
        Operation::Less => format!("float({a} < {b})"),
        Operation::Power => format!("pow(max({a}, 1e-20), {b})"),
        Operation::Abs => format!("abs({a})"),
        Operation::Sqrt => format!("sqrt(max({a}, 0.0))"),
        Operation::Floor => format!("floor({a})"),
        Operation::Sin => format!("sin({a})"),
        Operation::Fade => format!("exp(-max({a}, 0.0))"),
        Operation::Ease => format!("smoothstep(0.0, 1.0, {a})"),
        Operation::Mix => format!("mix({a}, {b}, {c})"),
        Operation::Hash => format!("hash(int(floor({a})))"),
        Operation::Noise if b == "(0.0)" && c == "(0.0)" => format!("noise({a})"),
        Operation::Noise if c == "(0.0)" => format!("noise(vec2({a}, {b}))"),
        Operation::Noise => format!("noise(vec3({a}, {b}, {c}))"),
    }
}
