//! The shrink moves that every problem can build on.

mod joint_move;
mod lens;
mod probe;

use std::cell::Cell;
use std::ops::Range;

pub use probe::{candidates, smallest_within};

use self::joint_move::{JointMove, SlowInteger};
use super::bisect;

/// Compared in dictionary order; the lesser is the smaller case.
pub type Weight = Vec<u128>;

/// Up to this distance an integer tries every value, since failure need not be monotonic in it.
const TRY_ALL_WITHIN: u128 = 12;

/// Holds the smallest failing case so far, and tries edits on it.
///
/// An edit is kept if its result is [lighter](crate::problem::Problem::weight), legal, and fails in the same
/// way. So a move needs no care beyond not panicking.
///
/// ```
/// # use dissent_engine::space as dissent;
/// use dissent::Shrinker;
///
/// #[derive(Clone)]
/// struct Knapsack {
///     capacity: u32,
///     weights: Vec<u32>,
/// }
///
/// fn shrink(shrinker: &mut Shrinker<Knapsack>) {
///     shrinker.list(|case| &mut case.weights);
///     shrinker.integers(|case| &mut case.weights, 1);
///     shrinker.integer(|case| &mut case.capacity, 0);
///     shrinker.attempt(|case| case.weights.sort());
/// }
/// ```
pub struct Shrinker<'a, C> {
    best: C,
    weight: Weight,
    weigh: &'a dyn Fn(&C) -> Weight,
    fails: &'a mut dyn FnMut(&C) -> bool,
    is_spent: &'a dyn Fn() -> bool,
    read_back: &'a dyn Fn(C) -> Option<C>,
    /// The integers that moved slowly in this round.
    slow_integers: Vec<SlowInteger>,
    /// The joint move that is being prepared. While there is one, nothing is tried.
    joint_move: Option<JointMove<C>>,
}

impl<'a, C: Clone> Shrinker<'a, C> {
    /// The lightest case that `moves` lead to from `case`.
    #[doc(hidden)]
    pub fn run(
        case: C,
        weigh: &'a dyn Fn(&C) -> Weight,
        fails: &'a mut dyn FnMut(&C) -> bool,
        is_spent: &'a dyn Fn() -> bool,
        moves: impl Fn(&mut Self),
    ) -> C {
        Self::new(case, weigh, fails, is_spent).lightest(moves)
    }

    #[doc(hidden)]
    pub fn new(
        case: C,
        weigh: &'a dyn Fn(&C) -> Weight,
        fails: &'a mut dyn FnMut(&C) -> bool,
        is_spent: &'a dyn Fn() -> bool,
    ) -> Self {
        let weight = weigh(&case);
        Self {
            best: case,
            weight,
            weigh,
            fails,
            is_spent,
            read_back: &Some,
            slow_integers: Vec::new(),
            joint_move: None,
        }
    }

    /// Adds a function that gives what is left of a case once it has been written and read.
    #[doc(hidden)]
    pub fn reading_back(self, read_back: &'a dyn Fn(C) -> Option<C>) -> Self {
        Self { read_back, ..self }
    }

    #[doc(hidden)]
    pub fn lightest(mut self, moves: impl Fn(&mut Self)) -> C {
        self.repeat(moves);
        self.best
    }

    /// The smallest failing case so far.
    pub fn best(&self) -> &C {
        &self.best
    }

    /// Tries one edit on a copy of the best case, and returns whether it was kept.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut C)) -> bool {
        self.offer(|best| {
            let mut candidate = best.clone();
            edit(&mut candidate);
            Some(candidate)
        })
    }

    /// Moves an integer as close to `target` as it can go.
    pub fn integer<T>(&mut self, field: impl Fn(&mut C) -> &mut T, target: T)
    where
        T: Copy + TryInto<i128> + TryFrom<i128>,
    {
        let value = *field(&mut self.best);
        self.lower(value, target, |case, value| *field(case) = value);
    }

    /// Moves the integers of a list toward `target`: in blocks, then equal ones together, then each alone.
    pub fn integers<T>(&mut self, list: impl Fn(&mut C) -> &mut Vec<T>, target: T)
    where
        T: Copy + Ord + TryInto<i128> + TryFrom<i128>,
    {
        self.flatten(&list, target);
        self.lower_elements(&list, target);
    }

    /// Deletes elements of a list, many at a time and then one at a time.
    pub fn list<T>(&mut self, list: impl Fn(&mut C) -> &mut Vec<T>) {
        self.each_span(
            |best| list(best).len(),
            |shrinker, span| {
                shrinker.attempt(|case| drop(list(case).drain(span)));
            },
        );
    }

    /// Deletes rows and columns of a grid: each alone, and any row together with any column, which
    /// keeps a square grid square. Only `write` sees the result before it has been read back, and may panic on it.
    pub fn grid<T>(&mut self, grid: impl Fn(&mut C) -> &mut Vec<Vec<T>>) {
        let width = |case: &mut C| grid(case).iter().map(Vec::len).min().unwrap_or(0);
        let delete = |shrinker: &mut Self, rows: Range<usize>, columns: Range<usize>| {
            let read_back = shrinker.read_back;
            // A problem may want its grid square, and its other code must see only what `read` can make.
            shrinker.offer(|best| {
                let mut case = best.clone();
                grid(&mut case).drain(rows);
                grid(&mut case).iter_mut().for_each(|row| drop(row.drain(columns.clone())));
                read_back(case)
            })
        };
        self.each_span(|case| grid(case).len(), |shrinker, rows| _ = delete(shrinker, rows, 0..0));
        self.each_span(width, |shrinker, columns| _ = delete(shrinker, 0..0, columns));
        self.each_cross(usize::MAX, |case| grid(case).len().min(width(case)), delete);
    }

    /// Applies `edit` to spans of `0..length`: the whole, then halves, quarters and so on down to
    /// single elements. The edit may shorten the case.
    pub fn spans(&mut self, length: impl Fn(&C) -> usize, edit: impl Fn(&mut C, Range<usize>)) {
        self.each_span(
            |best| length(best),
            |shrinker, span| {
                shrinker.attempt(|case| edit(case, span));
            },
        );
    }

    /// Sets spans of a list to `target`.
    #[doc(hidden)]
    pub fn flatten<T: Copy>(&mut self, list: impl Fn(&mut C) -> &mut Vec<T>, target: T) {
        let length = list(&mut self.best).len();
        self.spans(|_| length, |case, span| list(case)[span].fill(target));
    }

    /// Moves the integers of a list toward `target`: equal ones together, then each alone.
    #[doc(hidden)]
    pub fn lower_elements<T>(&mut self, list: impl Fn(&mut C) -> &mut Vec<T>, target: T)
    where
        T: Copy + Ord + TryInto<i128> + TryFrom<i128>,
    {
        let mut values = list(&mut self.best).clone();
        values.sort_unstable();
        for tied in values.chunk_by(T::eq).filter(|tied| tied.len() > 1) {
            self.tied_integers(&list, tied[0], target);
        }
        for index in 0..values.len() {
            self.integer(|case| &mut list(case)[index], target);
        }
    }

    /// Moves all the elements that equal `tied` toward `target` together.
    fn tied_integers<T>(&mut self, list: impl Fn(&mut C) -> &mut Vec<T>, tied: T, target: T)
    where
        T: Copy + Ord + TryInto<i128> + TryFrom<i128>,
    {
        let elements = list(&mut self.best);
        let places: Vec<usize> = (0..elements.len()).filter(|&at| elements[at] == tied).collect();
        self.lower(tied, target, |case, value| places.iter().for_each(|&at| list(case)[at] = value));
    }

    /// Moves a value that `set` puts into a case toward `target`.
    fn lower<T>(&mut self, value: T, target: T, set: impl Fn(&mut C, T))
    where
        T: Copy + TryInto<i128> + TryFrom<i128>,
    {
        let (Ok(value), Ok(target)) = (value.try_into(), target.try_into()) else { return };
        if let Some(joint_move) = &mut self.joint_move {
            if let Some((case, destination)) = joint_move.destination(value, target)
                && let Ok(destination) = T::try_from(destination)
            {
                set(case, destination);
            }
            return;
        }
        let reached = Cell::new(value);
        self.descend(value, target, |shrinker, lower| {
            let is_kept = T::try_from(lower).is_ok_and(|lower| shrinker.attempt(|case| set(case, lower)));
            reached.set(if is_kept { lower } else { reached.get() });
            is_kept
        });
        self.slow_integers.extend(SlowInteger::new(value, reached.get(), target));
    }

    #[doc(hidden)]
    pub fn is_spent(&self) -> bool {
        self.joint_move.is_some() || (self.is_spent)()
    }

    /// Applies `moves` until they gain nothing more or the budget is spent.
    #[doc(hidden)]
    pub fn repeat(&mut self, moves: impl Fn(&mut Self)) {
        loop {
            let before = self.weight.clone();
            moves(self);
            if self.weight == before || self.is_spent() {
                return;
            }
        }
    }

    /// Tries the case that `derive` makes from the best one, if it makes any.
    #[doc(hidden)]
    pub fn offer(&mut self, derive: impl FnOnce(&C) -> Option<C>) -> bool {
        if self.is_spent() {
            return false;
        }
        let Some(candidate) = derive(&self.best) else { return false };
        let weight = (self.weigh)(&candidate);
        let is_better = weight < self.weight && (self.fails)(&candidate);
        if is_better {
            self.best = candidate;
            self.weight = weight;
        }
        is_better
    }

    /// Looks for the value nearest to `target` that `keeps` accepts, starting from `value`.
    #[doc(hidden)]
    pub fn descend(&mut self, value: i128, target: i128, keeps: impl Fn(&mut Self, i128) -> bool) {
        if value == target || keeps(self, target) {
            return;
        }
        let step = if value > target { 1 } else { -1 };
        let mut passing = target;
        for _ in 1..value.abs_diff(target).min(TRY_ALL_WITHIN) {
            passing += step;
            if keeps(self, passing) {
                return;
            }
        }
        bisect(value, passing, |middle| keeps(self, middle));
    }

    /// Visits spans from coarse to fine, each width from the end, so that a deletion shifts none of
    /// the spans still to come.
    #[doc(hidden)]
    pub fn each_span(&mut self, length: impl Fn(&mut C) -> usize, visit: impl Fn(&mut Self, Range<usize>)) {
        self.each_span_down_to(1, length, visit);
    }

    /// Like [`each_span`](Self::each_span), without the widths below `finest`.
    #[doc(hidden)]
    pub fn each_span_down_to(
        &mut self,
        finest: usize,
        length: impl Fn(&mut C) -> usize,
        visit: impl Fn(&mut Self, Range<usize>),
    ) {
        for width in halvings(length(&mut self.best)).take_while(|&width| width >= finest) {
            let mut end = usize::MAX;
            loop {
                end = end.min(length(&mut self.best));
                if end == 0 || self.is_spent() {
                    break;
                }
                let start = end.saturating_sub(width);
                visit(self, start..end);
                end = start;
            }
        }
    }

    /// Visits pairs of equally wide spans of a square's rows and columns, from coarse to fine,
    /// for as long as a side holds at most `most_spans` of them.
    #[doc(hidden)]
    pub fn each_cross(
        &mut self,
        most_spans: usize,
        side: impl Fn(&mut C) -> usize,
        delete: impl Fn(&mut Self, Range<usize>, Range<usize>) -> bool,
    ) {
        for width in halvings(side(&mut self.best).saturating_sub(1)) {
            loop {
                let n = side(&mut self.best);
                let is_worth_trying = n > width && n / width <= most_spans;
                if !is_worth_trying || !self.delete_one_cross(n, width, &delete) {
                    break;
                }
            }
        }
    }

    /// Tries each span of rows with each span of columns, from the end, until a deletion is kept.
    fn delete_one_cross(
        &mut self,
        side: usize,
        width: usize,
        delete: impl Fn(&mut Self, Range<usize>, Range<usize>) -> bool,
    ) -> bool {
        let spans = || (width..=side).rev().step_by(width).map(|end| end - width..end);
        for rows in spans() {
            for columns in spans() {
                if self.is_spent() {
                    return false;
                }
                if delete(self, rows.clone(), columns) {
                    return true;
                }
            }
        }
        false
    }
}

/// Yields `length`, then half of it rounded up, and so on down to 1.
pub fn halvings(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors((length > 0).then_some(length), |&width| (width > 1).then(|| width.div_ceil(2)))
}

#[cfg(test)]
mod tests {
    use super::*;

    type Grid = Vec<Vec<i32>>;

    fn shrunk(grid: Grid, mut fails: impl FnMut(&Grid) -> bool, moves: fn(&mut Shrinker<Grid>)) -> Grid {
        let weigh = |grid: &Grid| {
            let cells = grid.iter().flatten();
            vec![
                (grid.len() + cells.clone().count()) as u128,
                cells.map(|x| u128::from(x.unsigned_abs())).sum(),
            ]
        };
        Shrinker::run(grid, &weigh, &mut fails, &|| false, moves)
    }

    fn row_moves(shrinker: &mut Shrinker<Grid>) {
        shrinker.list(|grid| &mut grid[0]);
        shrinker.integers(|grid| &mut grid[0], 0);
    }

    #[test]
    fn a_list_keeps_only_what_matters() {
        let fails = |grid: &Grid| grid[0].iter().any(|&x| x >= 700) && grid[0].iter().any(|&x| x <= -33);
        assert_eq!(shrunk(vec![(-1000..1000).collect()], fails, row_moves), [[-33, 700]]);
    }

    #[test]
    fn equal_values_fall_together() {
        let fails = |grid: &Grid| grid[0].windows(2).any(|pair| pair[0] == pair[1] && pair[0] > 40);
        assert_eq!(shrunk(vec![vec![5, 987654, 987654, 7]], fails, row_moves), [[41, 41]]);
    }

    #[test]
    fn a_square_grid_loses_a_row_with_a_column() {
        let grid = (0..9).map(|row| (0..9).map(|column| 10 * row + column).collect()).collect();
        let has = |grid: &Grid, cell| grid.concat().contains(&cell);
        let fails =
            |grid: &Grid| grid.iter().all(|row| row.len() == grid.len()) && has(grid, 17) && has(grid, 52);
        assert_eq!(shrunk(grid, fails, |shrinker| shrinker.grid(|grid| grid)), [[12, 17], [52, 57]]);
    }
}
