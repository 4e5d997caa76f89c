//! Automorphisms: finding them, and pruning by them.
//!
//! Two leaves with the best scores differ by an automorphism. As in McKay's "Practical graph
//! isomorphism" (1981), the search then drops the rest of that branch, and later skips a child that
//! a known automorphism maps to a sibling. Those met generate them all, together with the swaps of
//! equal lines and the relabellings that no cell has ruled out.

use super::{Arrangement, LeastImageSearch, Node, Step};

impl<const N: usize> LeastImageSearch<'_, N> {
    /// Records a leaf. If it ties with the best one, gives the depth at which their paths part.
    pub(super) fn visit_leaf(&mut self, node: &Node<N>) -> Option<usize> {
        if self.leaf.stamp != node.stamp {
            self.leaf = *node;
            self.leaf_path.clone_from(&self.path);
            return None;
        }
        let mut images = [0; N];
        for (&from, &to) in node.lines.iter().zip(&self.leaf.lines) {
            images[usize::from(from)] = to;
        }
        self.automorphisms.push(([*node, self.leaf], images));
        self.path.iter().zip(&self.leaf_path).position(|(new, old)| new != old)
    }

    /// Whether a known automorphism keeps the parent and maps the child to a lesser sibling.
    pub(super) fn is_image_of_sibling(&self, parent: &Node<N>, child: &Node<N>) -> bool {
        if self.automorphisms.is_empty() {
            return false;
        }
        let parent = self.places(parent);
        let child = self.places(child);
        self.automorphisms.iter().any(|(_, images)| {
            let moved = |places: [u8; N]| images.iter().map(move |&to| places[usize::from(to)]);
            moved(parent).eq(parent) && moved(child).lt(child)
        })
    }

    /// For each line of the input, the first slot that it may still take, if its class is chosen.
    fn places(&self, node: &Node<N>) -> [u8; N] {
        let mut places = [u8::MAX; N];
        let met = self.plan.met[usize::from(node.step)];
        let columns = self.plan.crossings[0].0;
        let mut start = 0;
        for (slot, &line) in node.lines.iter().enumerate() {
            if slot >= columns || node.starts >> slot & 1 == 1 {
                start = slot as u8;
            }
            if met >> slot & 1 == 1 {
                places[usize::from(line)] = start;
            }
        }
        for open in self.plan.steps[node.step.into()..].iter().rev().filter_map(Step::open) {
            for &slot in open.iter().filter(|&slot| met >> slot & 1 == 1) {
                places[usize::from(node.lines[usize::from(slot)])] = open[0];
            }
        }
        places
    }

    /// Pairs of arrangements with one result, whose quotients generate the automorphisms.
    pub fn equal_pairs(&self) -> Vec<[Arrangement; 2]> {
        let mut leaves: Vec<_> = self.automorphisms.iter().map(|&(leaves, _)| leaves).collect();
        for (slot, &line) in self.leaf.lines.iter().enumerate() {
            if let Some(equal_line) = self.equal_lines[usize::from(line)].checked_ilog2() {
                let mut other = self.leaf;
                let found = other.lines.iter().position(|&line| u32::from(line) == equal_line);
                other.lines.swap(slot, found.expect("each line has a slot"));
                leaves.push([other, self.leaf]);
            }
        }
        let mut pairs: Vec<_> = leaves
            .iter()
            .map(|leaves| leaves.each_ref().map(|leaf| self.arrangement(leaf)))
            .collect();
        // A swap and a cycle generate all the relabellings within a class.
        let mut start = 0;
        for len in self.leaf.digits.classes().iter().map(|class| class.count_ones() as u8) {
            for cycle in (2..=len).filter(|&cycle| cycle == 2 || cycle == len) {
                let mut other = self.best();
                let moved =
                    other.labels.iter_mut().filter(|label| (start..start + cycle).contains(label));
                moved.for_each(|label| *label = start + (*label - start + 1) % cycle);
                pairs.push([other, self.best()]);
            }
            start += len;
        }
        pairs
    }

    pub(super) fn find_equal_lines(&mut self) {
        for class in &self.plan.classes {
            for (place, &line) in class.iter().enumerate() {
                let equal = |other: &&usize| self.marks[**other] == self.marks[line];
                self.equal_lines[line] =
                    class[..place].iter().filter(equal).map(|other| 1 << other).sum();
            }
        }
    }
}
