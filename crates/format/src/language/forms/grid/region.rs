//! The regions of a grid, whose cells touch along their sides.

use std::collections::VecDeque;

pub struct Cells<'a> {
    pub letters: &'a [i128],
    pub width: usize,
    /// The letters of the open cells.
    pub region: &'a [i128],
}

impl Cells<'_> {
    /// The first open cell that cannot be reached from the very first.
    pub fn first_cut_off(&self) -> Option<usize> {
        let came_from = self.search(|_| false)?;
        self.open_cells().find(|&at| came_from[at].is_none())
    }

    /// A few walls without which the open cells would be one region.
    pub fn walls_between_regions(&self, can_go: impl Fn(i128) -> bool) -> Vec<usize> {
        let Some(mut came_from) = self.search(can_go) else { return Vec::new() };
        let mut walls = Vec::new();
        for mut at in self.open_cells() {
            // Each way back is followed only once.
            while let Some(before) = came_from[at].take() {
                walls.extend((!self.is_open(at)).then_some(at));
                at = before as usize;
            }
        }
        walls
    }

    /// For each cell, the one before it on a way from the first open cell that crosses the fewest walls.
    fn search(&self, can_cross: impl Fn(i128) -> bool) -> Option<Vec<Option<u32>>> {
        let start = self.open_cells().next()?;
        let mut came_from = vec![None; self.letters.len()];
        let mut queue = VecDeque::from([start]);
        came_from[start] = Some(start as u32);
        while let Some(at) = queue.pop_front() {
            for next in self.neighbours(at) {
                let is_open = self.is_open(next);
                if came_from[next].is_none() && (is_open || can_cross(self.letters[next])) {
                    came_from[next] = Some(at as u32);
                    if is_open { queue.push_front(next) } else { queue.push_back(next) }
                }
            }
        }
        Some(came_from)
    }

    fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> {
        let column = at % self.width;
        let left = (column > 0).then(|| at - 1);
        let right = (column + 1 < self.width).then_some(at + 1);
        let all = [at.checked_sub(self.width), left, right, Some(at + self.width)];
        all.into_iter().flatten().filter(|&next| next < self.letters.len())
    }

    fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.letters.len()).filter(|&at| self.is_open(at))
    }

    fn is_open(&self, at: usize) -> bool {
        self.region.contains(&self.letters[at])
    }
}
