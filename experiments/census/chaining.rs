//! Checks a basis of 4×4 triggers and a lower bound, by plain chaining. It shares no method with
//! the search that found them.

use super::small::{Small, Symmetry, image, members};

/// The images of some triggers of the first packet, in a trie by their packets.
pub struct Rules<'a> {
    /// For each packet, a symmetry that takes it to the first.
    to_first: Vec<&'a Symmetry>,
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Node {
    /// Each child's packet and node.
    children: Vec<(u8, u32)>,
    /// The number of the trigger whose image ends here.
    class: Option<u32>,
}

impl<'a> Rules<'a> {
    pub fn new(small: &'a Small, triggers: &[u64]) -> Self {
        let to_first = |packet: usize| small.group.iter().find(|pi| pi[packet] == 0);
        let mut nodes = vec![Node::default()];
        for pi in small.group.iter().filter(|pi| pi[0] == 0) {
            for (class, &trigger) in triggers.iter().enumerate() {
                let mut at = 0;
                for packet in members(image(pi, trigger)).map(|packet| packet as u8) {
                    let fresh = nodes.len();
                    let children = &mut nodes[at].children;
                    let known = children.iter().find(|child| child.0 == packet);
                    at = known.map_or(fresh, |child| child.1 as usize);
                    if at == fresh {
                        children.push((packet, fresh as u32));
                        nodes.push(Node::default());
                    }
                }
                nodes[at].class = Some(class as u32);
            }
        }
        Self { to_first: (0..64).filter_map(to_first).collect(), nodes }
    }

    /// Whether steps by these rules lead from a trigger to the first packet.
    pub fn derive(&self, mut set: u64) -> bool {
        while set & 1 == 0 {
            let before = set;
            for packet in members(!set) {
                if set & 1 == 0 && self.any(0, image(self.to_first[packet], set), &mut |_| true) {
                    set |= 1 << packet;
                }
            }
            if set == before {
                return false;
            }
        }
        true
    }

    /// The classes that add a packet to a set.
    pub fn extending(&self, set: u64) -> Vec<u32> {
        let mut classes = Vec::new();
        for packet in members(!set) {
            self.any(0, image(self.to_first[packet], set), &mut |class| {
                classes.push(class);
                false
            });
        }
        classes.sort_unstable();
        classes.dedup();
        classes
    }

    fn any(&self, node: u32, set: u64, wanted: &mut impl FnMut(u32) -> bool) -> bool {
        let Node { children, class } = &self.nodes[node as usize];
        class.is_some_and(&mut *wanted)
            || children
                .iter()
                .any(|&(packet, next)| set >> packet & 1 == 1 && self.any(next, set, wanted))
    }
}

/// Whether every trigger follows from the basis.
pub fn is_basis(small: &Small, basis: &[u64], triggers: &[u64]) -> bool {
    let rules = Rules::new(small, basis);
    triggers.iter().all(|&trigger| rules.derive(trigger))
}

/// Whether some class extends each of these sets, and none extends two. A basis must extend every
/// set that any class does, so it then has at least as many classes as there are sets.
pub fn is_bound(small: &Small, sets: &[u64], triggers: &[u64]) -> bool {
    let rules = Rules::new(small, triggers);
    let mut used = vec![false; triggers.len()];
    sets.iter().map(|&set| rules.extending(set)).all(|classes| {
        let is_new = |&class: &u32| !std::mem::replace(&mut used[class as usize], true);
        !classes.is_empty() && classes.iter().all(is_new)
    })
}
