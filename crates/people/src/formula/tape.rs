//! Runs a formula on the CPU, 64 points at a time.

use std::cell::Cell;

use bytemuck::Pod;
use glam::Vec4;

use super::graph::{Node, NodeId, pruned, varies};
use super::schedule::{Step, schedule};

const POINTS: usize = 64;
/// No output is larger. Formulas give millimetres, shares and colours.
const LARGEST: f32 = 1000.0;

type Register = [Cell<Vec4>; POINTS / 4];

/// The operations that give some outputs.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Formula {
    pub(super) nodes: Vec<Node>,
    pub(super) outputs: Vec<NodeId>,
    /// For each node, whether it differs from point to point.
    varies: Vec<bool>,
    /// Computes those.
    steps: Vec<Step>,
    /// The shared nodes that those, or the outputs, read.
    spread: Vec<NodeId>,
    /// For each node of either kind, its register. Those of `steps` are reused, which keeps them in the first cache.
    registers: Vec<usize>,
    register_count: usize,
}

impl Formula {
    pub(super) fn new(nodes: &[Node], outputs: &[NodeId]) -> Self {
        let (nodes, outputs) = pruned(nodes, outputs);
        let varies = varies(&nodes, usize::MAX);
        let steps = schedule(&nodes, &outputs, &varies);
        let computed = steps.iter().filter_map(|step| match *step {
            Step::Compute(id) => Some(id),
            Step::Guard { .. } => None,
        });
        let mut last_use = vec![None; nodes.len()];
        for step in computed.clone() {
            nodes[step]
                .operands()
                .iter()
                .for_each(|&operand| last_use[operand] = Some(step));
        }
        outputs
            .iter()
            .for_each(|&output| last_use[output] = Some(usize::MAX));
        let spread: Vec<NodeId> = (0..nodes.len())
            .filter(|&id| !varies[id] && last_use[id].is_some())
            .collect();

        let mut registers = vec![0; nodes.len()];
        (0..)
            .zip(&spread)
            .for_each(|(register, &id)| registers[id] = register);
        let mut register_count = spread.len();
        let mut free = Vec::new();
        for step in computed {
            for &operand in nodes[step].operands() {
                if varies[operand] && last_use[operand].take_if(|last| *last == step).is_some() {
                    free.push(registers[operand]);
                }
            }
            registers[step] = free.pop().unwrap_or_else(|| {
                register_count += 1;
                register_count - 1
            });
        }
        Self {
            nodes,
            outputs,
            varies,
            steps,
            spread,
            registers,
            register_count,
        }
    }

    /// The outputs of a formula that reads no varying input.
    pub fn once(&self, shared: &[f32]) -> Vec<f32> {
        let values = self.shared_values(shared);
        self.outputs.iter().map(|&output| values[output]).collect()
    }

    /// Each point's outputs in turn. `Input` and `Output` are made of `f32`s in the order of the formula's ports, and
    /// an input that is not given is 0.
    ///
    /// # Panics
    ///
    /// If the outputs do not make a whole number of `Output`s.
    pub fn run<Input: Pod, Output: Pod>(&self, shared: &[f32], points: &[Input]) -> Vec<Output> {
        let width = size_of::<Input>() / size_of::<f32>();
        let mut results = vec![
            Output::zeroed();
            points.len() * self.outputs.len() * size_of::<f32>()
                / size_of::<Output>()
        ];
        self.run_flat(
            shared,
            bytemuck::cast_slice(points),
            width,
            bytemuck::cast_slice_mut(&mut results),
        );
        results
    }

    fn run_flat(&self, shared: &[f32], inputs: &[f32], width: usize, results: &mut [f32]) {
        if inputs.is_empty() {
            return;
        }
        let values = self.shared_values(shared);
        let spread = self
            .spread
            .iter()
            .map(|&id| values[id])
            .chain(std::iter::repeat(0.0));
        let filled = |value: f32| std::array::from_fn(|_| Cell::new(Vec4::splat(value)));
        let file: Vec<Register> = spread.take(self.register_count).map(filled).collect();
        let register = |id: NodeId| &file[self.registers[id]];
        let batches = inputs
            .chunks(POINTS * width)
            .zip(results.chunks_mut(POINTS * self.outputs.len()));
        for (inputs, results) in batches {
            let mut next = 0;
            while let Some(&step) = self.steps.get(next) {
                next += 1;
                let step = match step {
                    Step::Compute(id) => id,
                    Step::Guard {
                        weight,
                        feature,
                        steps,
                    } => {
                        if register(weight).iter().all(|lane| lane.get() == Vec4::ZERO) {
                            register(feature)
                                .iter()
                                .for_each(|lane| lane.set(Vec4::ZERO));
                            next += steps;
                        }
                        continue;
                    }
                };
                match self.nodes[step] {
                    Node::Apply(operation, [a, b, c]) => {
                        operation.of_lanes([register(a), register(b), register(c)], register(step))
                    }
                    Node::Varying(index) => {
                        let mut numbers = [0.0; POINTS];
                        for (number, point) in numbers.iter_mut().zip(inputs.chunks_exact(width)) {
                            *number = point.get(index).copied().unwrap_or_default();
                        }
                        for (lane, four) in register(step).iter().zip(numbers.chunks_exact(4)) {
                            lane.set(Vec4::from_slice(four));
                        }
                    }
                    Node::Constant(_) | Node::Shared(_) => {}
                }
            }
            for (index, &output) in self.outputs.iter().enumerate() {
                let lanes: [Vec4; POINTS / 4] =
                    std::array::from_fn(|lane| bounded(register(output)[lane].get()));
                let numbers: [f32; POINTS] = bytemuck::cast(lanes);
                for (point, number) in results.chunks_exact_mut(self.outputs.len()).zip(numbers) {
                    point[index] = number;
                }
            }
        }
    }

    #[cfg(test)]
    pub(super) fn guards(&self) -> usize {
        self.steps
            .iter()
            .filter(|step| matches!(step, Step::Guard { .. }))
            .count()
    }

    /// Each node's value, which means nothing for one that varies.
    fn shared_values(&self, shared: &[f32]) -> Vec<f32> {
        let mut values: Vec<f32> = vec![0.0; self.nodes.len()];
        for (id, node) in self
            .nodes
            .iter()
            .enumerate()
            .filter(|&(id, _)| !self.varies[id])
        {
            let value = match *node {
                Node::Constant(bits) => f32::from_bits(bits),
                Node::Shared(index) => shared.get(index).copied().unwrap_or_default(),
                Node::Varying(_) => 0.0,
                Node::Apply(operation, operands) => {
                    operation.of_numbers(operands.map(|operand| values[operand]))
                }
            };
            values[id] = if value.is_finite() { value } else { 0.0 };
        }
        values
    }
}

fn bounded(values: Vec4) -> Vec4 {
    Vec4::select(values.abs().cmple(Vec4::splat(LARGEST)), values, Vec4::ZERO)
}
