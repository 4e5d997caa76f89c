//! Knuth's Dancing Links over a geometry's constraints: a state that a search changes and restores.

use crate::packet::PacketSet;

/// Node 0 is the root, and node c + 1 heads constraint c. Each later node puts one placement in
/// one constraint. The heads are linked in a row, and so are the nodes of one placement.
#[derive(Clone, Copy, Default)]
struct Node {
    left: u32,
    right: u32,
    up: u32,
    down: u32,
    head: u32,
    placement: u32,
}

pub(super) struct Links {
    nodes: Vec<Node>,
    /// For each head, how many placements are left in its constraint.
    lengths: Vec<u8>,
}

/// One way to meet a constraint.
#[derive(Clone, Copy)]
pub(super) struct Choice(u32);

impl Links {
    /// The placements that `set` allows, with no constraint met yet.
    pub fn new(set: &PacketSet) -> Self {
        let geometry = set.geometry();
        let heads = geometry.constraints().len() as u32 + 1;
        let head = |at| {
            let left = (at + heads - 1) % heads;
            let right = (at + 1) % heads;
            Node { left, right, up: at, down: at, head: at, placement: 0 }
        };
        let mut links =
            Self { nodes: (0..heads).map(head).collect(), lengths: vec![0; heads as usize] };
        for placement in set.absent() {
            let first = links.nodes.len() as u32;
            for constraint in geometry.constraints_of(placement) {
                let at = links.nodes.len() as u32;
                let head = constraint as u32 + 1;
                let up = std::mem::replace(&mut links.at(head).up, at);
                links.at(up).down = at;
                links.lengths[head as usize] += 1;
                let placement = placement as u32;
                links.nodes.push(Node {
                    left: at - 1,
                    right: at + 1,
                    up,
                    down: head,
                    head,
                    placement,
                });
            }
            let last = links.nodes.len() as u32 - 1;
            links.at(first).left = last;
            links.at(last).right = first;
        }
        links
    }

    /// The ways to meet an open constraint that has the fewest, or `None` if all are met.
    pub fn narrowest(&self) -> Option<impl Iterator<Item = Choice> + '_> {
        let mut best = 0;
        let mut head = self.get(0).right;
        let mut fewest = u8::MAX;
        while head != 0 && fewest > 1 {
            if self.lengths[head as usize] < fewest {
                best = head;
                fewest = self.lengths[head as usize];
            }
            head = self.get(head).right;
        }
        let column =
            std::iter::successors(Some(self.get(best).down), |&at| Some(self.get(at).down));
        (best != 0).then(|| column.take_while(move |&at| at != best).map(Choice))
    }

    pub fn placement(&self, choice: Choice) -> usize {
        self.get(choice.0).placement as usize
    }

    pub fn choose(&mut self, Choice(first): Choice) {
        let mut at = first;
        loop {
            self.cover(self.get(at).head);
            at = self.get(at).right;
            if at == first {
                return;
            }
        }
    }

    /// Takes back the latest choice.
    pub fn undo(&mut self, Choice(first): Choice) {
        let mut at = first;
        loop {
            at = self.get(at).left;
            self.uncover(self.get(at).head);
            if at == first {
                return;
            }
        }
    }

    fn cover(&mut self, head: u32) {
        let Node { left, right, down: mut row, .. } = self.get(head);
        self.at(left).right = right;
        self.at(right).left = left;
        while row != head {
            let mut at = self.get(row).right;
            while at != row {
                let node = self.get(at);
                self.at(node.up).down = node.down;
                self.at(node.down).up = node.up;
                self.lengths[node.head as usize] -= 1;
                at = node.right;
            }
            row = self.get(row).down;
        }
    }

    fn uncover(&mut self, head: u32) {
        let Node { left, right, up: mut row, .. } = self.get(head);
        while row != head {
            let mut at = self.get(row).left;
            while at != row {
                let node = self.get(at);
                self.at(node.up).down = at;
                self.at(node.down).up = at;
                self.lengths[node.head as usize] += 1;
                at = node.left;
            }
            row = self.get(row).up;
        }
        self.at(left).right = head;
        self.at(right).left = head;
    }

    fn get(&self, node: u32) -> Node {
        self.nodes[node as usize]
    }

    fn at(&mut self, node: u32) -> &mut Node {
        &mut self.nodes[node as usize]
    }
}
