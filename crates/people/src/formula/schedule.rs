//! Orders a formula's steps so that a run of them can be skipped where nothing would come of it.
//!
//! Most of a face's formula is features, each multiplied or mixed in by a weight that is 0 away from it. A feature's own
//! steps are those that its result dominates: every path from them to an output passes through it. They are put together,
//! after their weight and a [`Step::Guard`].

use super::graph::{Node, NodeId};
use super::lanes::Operation;

/// Fewer steps than this are not worth a guard.
const LEAST_GUARDED: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Step {
    Compute(NodeId),
    /// Where `weight` is 0 at every point, `feature` may be taken as 0, and the next `steps` skipped.
    Guard {
        weight: NodeId,
        feature: NodeId,
        steps: usize,
    },
}

enum Task {
    Visit(NodeId),
    Add(Step),
    /// Ends the latest guard that is open.
    Close,
}

/// A step for each node that `varies`, after those of its operands. Every node must lead to an output.
pub(super) fn schedule(nodes: &[Node], outputs: &[NodeId], varies: &[bool]) -> Vec<Step> {
    let tree = Dominators::new(nodes, outputs, varies);
    let mut is_visited = vec![false; nodes.len()];
    let mut tasks: Vec<Task> = outputs.iter().rev().map(|&id| Task::Visit(id)).collect();
    let (mut steps, mut open) = (Vec::new(), Vec::new());
    while let Some(task) = tasks.pop() {
        match task {
            Task::Visit(id) if !varies[id] || is_visited[id] => {}
            Task::Visit(id) => {
                is_visited[id] = true;
                tasks.push(Task::Add(Step::Compute(id)));
                let guarded = tree.guarded(id);
                if let Some((weight, feature)) = guarded {
                    let guard = Step::Guard {
                        weight,
                        feature,
                        steps: 0,
                    };
                    tasks.extend([Task::Close, Task::Visit(feature), Task::Add(guard)]);
                    tasks.extend(tree.borrowed_by(feature).map(Task::Visit));
                }
                let operands = nodes[id].operands().iter().rev();
                let others = operands
                    .filter(|&&operand| guarded.is_none_or(|(_, feature)| feature != operand));
                tasks.extend(others.map(|&operand| Task::Visit(operand)));
            }
            Task::Add(step) => {
                open.extend(matches!(step, Step::Guard { .. }).then_some(steps.len()));
                steps.push(step);
            }
            Task::Close => {
                let (start, end) = (open.pop().unwrap_or_default(), steps.len());
                if let Step::Guard { steps, .. } = &mut steps[start] {
                    *steps = end - start - 1;
                }
            }
        }
    }
    steps
}

/// The dominator tree of the nodes that vary, as seen from the outputs.
struct Dominators<'a> {
    nodes: &'a [Node],
    /// Each node's nearest dominator, which comes after it; or the count of nodes, for none.
    parents: Vec<NodeId>,
    children: Vec<Vec<NodeId>>,
    /// How many nodes each dominates, with itself.
    sizes: Vec<usize>,
    uses: Vec<usize>,
}

impl<'a> Dominators<'a> {
    fn new(nodes: &'a [Node], outputs: &[NodeId], varies: &[bool]) -> Self {
        let root = nodes.len();
        let (mut parents, mut uses) = (vec![root; root], vec![0; root]);
        outputs.iter().for_each(|&output| uses[output] += 1);
        for user in (0..root).rev().filter(|&id| varies[id]) {
            for &operand in nodes[user].operands().iter().filter(|&&id| varies[id]) {
                let (mut one, mut other) = (
                    user,
                    if uses[operand] == 0 {
                        user
                    } else {
                        parents[operand]
                    },
                );
                while one != other && one.max(other) < root {
                    (one, other) = (parents[one.min(other)], one.max(other));
                }
                parents[operand] = one.max(other);
                uses[operand] += 1;
            }
        }
        let (mut children, mut sizes) = (vec![Vec::new(); root + 1], vec![0; root + 1]);
        for id in (0..root).filter(|&id| varies[id]) {
            sizes[id] += 1;
            sizes[parents[id]] += sizes[id];
            children[parents[id]].push(id);
        }
        Self {
            nodes,
            parents,
            children,
            sizes,
            uses,
        }
    }

    /// The weight and the feature of a product or a mix, if a guard would pay.
    fn guarded(&self, id: NodeId) -> Option<(NodeId, NodeId)> {
        let own = |operand: NodeId| {
            if self.uses[operand] == 1 {
                self.sizes[operand]
            } else {
                0
            }
        };
        let (weight, feature) = match self.nodes[id] {
            Node::Apply(Operation::Multiply, [a, b, _]) if own(a) > own(b) => (b, a),
            Node::Apply(Operation::Multiply, [a, b, _]) => (a, b),
            Node::Apply(Operation::Mix, [_, b, share]) => (share, b),
            _ => return None,
        };
        (own(feature) >= LEAST_GUARDED).then_some((weight, feature))
    }

    /// What a feature's own steps read that something else needs too.
    fn borrowed_by(&self, feature: NodeId) -> impl Iterator<Item = NodeId> {
        let mut own = vec![feature];
        let mut next = 0;
        while let Some(&id) = own.get(next) {
            own.extend(&self.children[id]);
            next += 1;
        }
        // An operand of its own step is dominated by it exactly if the nearest dominator comes no later.
        let operands = own.into_iter().flat_map(|id| self.nodes[id].operands());
        operands
            .copied()
            .filter(move |&operand| self.parents[operand] > feature)
    }
}
