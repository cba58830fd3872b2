//! A graph of scalar operations, in which constants are folded and equal nodes are one.

use std::collections::HashMap;

use super::lanes::Operation;

/// An index into a graph's nodes. Operands come before what uses them.
pub(super) type NodeId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Node {
    /// The bits of an `f32`.
    Constant(u32),
    /// An index into the shared inputs.
    Shared(usize),
    /// An index into a point's own inputs.
    Varying(usize),
    /// Operands beyond the operation's arity repeat the first.
    Apply(Operation, [NodeId; 3]),
}

impl Node {
    pub fn operands(&self) -> &[NodeId] {
        match self {
            Self::Apply(operation, operands) => &operands[..operation.arity()],
            _ => &[],
        }
    }

    pub fn constant(self) -> Option<f32> {
        match self {
            Self::Constant(bits) => Some(f32::from_bits(bits)),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    known: HashMap<Node, NodeId>,
}

impl Graph {
    pub fn add(&mut self, node: Node) -> NodeId {
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    /// One that is not finite becomes 0, so that every constant can be written in GLSL.
    pub fn constant(&mut self, value: f32) -> NodeId {
        let value = if value.is_finite() { value } else { 0.0 };
        self.add(Node::Constant(value.to_bits()))
    }

    /// A factor of exactly 0 removes what it multiplies, so a file can switch parts of another off.
    pub fn apply(&mut self, operation: Operation, operands: &[NodeId]) -> NodeId {
        use Operation::*;
        let operands = [0, 1, 2].map(|index| *operands.get(index).unwrap_or(&operands[0]));
        let [a, b, _] = operands;
        match (operation, operands.map(|id| self.nodes[id].constant())) {
            (_, [Some(a), Some(b), Some(c)]) => self.constant(operation.of_numbers([a, b, c])),
            (Add | Subtract, [_, Some(0.0), _]) | (Multiply | Power, [_, Some(1.0), _]) => a,
            (Multiply, [Some(0.0), ..]) | (Mix, [.., Some(0.0)]) => a,
            (Add, [Some(0.0), ..]) | (Multiply, [Some(1.0), ..] | [_, Some(0.0), _]) => b,
            (Mix, [.., Some(1.0)]) => b,
            (Mix, _) if a == b => a,
            (Power, [_, Some(exponent @ (2.0 | 3.0 | 4.0)), _]) => {
                (1..exponent as u32).fold(a, |product, _| self.apply(Multiply, &[product, a]))
            }
            _ => self.add(Node::Apply(operation, operands)),
        }
    }
}

/// Only the nodes that `outputs` need, and where the outputs are among them.
pub(super) fn pruned(nodes: &[Node], outputs: &[NodeId]) -> (Vec<Node>, Vec<NodeId>) {
    let mut is_needed = vec![false; nodes.len()];
    outputs.iter().for_each(|&output| is_needed[output] = true);
    for (id, node) in nodes.iter().enumerate().rev() {
        if is_needed[id] {
            node.operands()
                .iter()
                .for_each(|&operand| is_needed[operand] = true);
        }
    }
    let mut new_ids = vec![0; nodes.len()];
    let mut kept = Vec::new();
    for (id, &node) in nodes.iter().enumerate().filter(|&(id, _)| is_needed[id]) {
        new_ids[id] = kept.len();
        kept.push(match node {
            Node::Apply(operation, operands) => {
                Node::Apply(operation, operands.map(|operand| new_ids[operand]))
            }
            leaf => leaf,
        });
    }
    (
        kept,
        outputs.iter().map(|&output| new_ids[output]).collect(),
    )
}

/// For each node, whether it depends on a varying input, or on a shared one from the index `first_varying` on.
pub(super) fn varies(nodes: &[Node], first_varying: usize) -> Vec<bool> {
    let mut varies = Vec::with_capacity(nodes.len());
    for node in nodes {
        varies.push(match *node {
            Node::Varying(_) => true,
            Node::Shared(index) => index >= first_varying,
            _ => node.operands().iter().any(|&operand| varies[operand]),
        });
    }
    varies
}
