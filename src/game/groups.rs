/// A union-find over the cell ids of a board and its border ring.
#[derive(Clone, Debug)]
pub(super) struct Groups {
    /// A member's parent, or for a root the negated size of its group.
    links: Vec<i16>,
}

impl Groups {
    pub fn new(ids: usize) -> Groups {
        Groups { links: vec![-1; ids] }
    }

    /// Union by size keeps paths so short that compressing them does not pay.
    pub fn root(&self, mut id: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.links[id]) {
            id = parent;
        }
        id
    }

    /// Joins the group whose root is `root` with that of `other`, and returns their root.
    pub fn join(&mut self, root: usize, other: usize) -> usize {
        let other = self.root(other);
        if root == other {
            return root;
        }
        let (larger, smaller) =
            if self.links[root] < self.links[other] { (root, other) } else { (other, root) };
        self.links[larger] += self.links[smaller];
        self.links[smaller] = larger as i16;
        larger
    }
}
