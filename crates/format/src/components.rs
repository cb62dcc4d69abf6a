//! Which vertices are connected: a union-find structure.

pub struct Components {
    parents: Vec<usize>,
}

impl Components {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    pub fn leader(&mut self, mut vertex: usize) -> usize {
        while self.parents[vertex] != vertex {
            let grandparent = self.parents[self.parents[vertex]];
            self.parents[vertex] = grandparent;
            vertex = grandparent;
        }
        vertex
    }

    /// Puts `a`'s component under `b`'s leader. False if they were one already.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let a = self.leader(a);
        let b = self.leader(b);
        self.parents[a] = b;
        a != b
    }
}
