//! The rules that hold across the rows of a repeat: order, distinctness, and the shape of a graph.

use super::language::{Description, Edge, Id, Interval, Item, Repeat, Rule, Value};
use super::walk::Misfit;

impl Rule {
    pub(super) fn id(&self) -> Id {
        match self {
            Self::Order(Value { id, .. }) | Self::Graph(Edge { id, .. }) => *id,
        }
    }
}

/// Checks, before any is made or read, that `rows` rows could obey the rule.
pub fn has_room(
    description: &Description,
    rule: &Rule,
    rows: usize,
    names: &[i128],
    repeat: &Repeat,
) -> Result<(), Misfit> {
    let (variable, rows) = (&description.variables[rule.id()], rows as i128);
    let broken = |message: String| Err(Misfit::broken(variable.place, message));
    match rule {
        Rule::Order(value) => {
            let is_in_every_row =
                repeat.body.iter().any(|item| matches!(item, Item::Value(own) if own.id == value.id));
            match value.low.value(names).zip(value.high.value(names)) {
                Some((low, high))
                    if value.distinct
                        && value.is_steady
                        && is_in_every_row
                        && rows > 0
                        && high.saturating_sub(low) < rows - 1 =>
                {
                    broken(format!(
                        "`{}` needs {rows} distinct values, but {low}..{high} has fewer",
                        variable.name
                    ))
                }
                _ => Ok(()),
            }
        }
        Rule::Graph(edge) => {
            let n = edge.vertices.value(names).unwrap_or(0);
            let edges = edge_counts(edge, n);
            match edges.contains(rows) {
                true => Ok(()),
                false if edges.low == edges.high => {
                    broken(format!("with {n} vertices it must have {} edges, not {rows}", edges.low))
                }
                false if rows < edges.low => {
                    broken(format!("with {n} vertices it needs at least {} edges, not {rows}", edges.low))
                }
                false => {
                    broken(format!("with {n} vertices it can have at most {} edges, not {rows}", edges.high))
                }
            }
        }
    }
}

/// How many edges such a graph on `n` vertices can have.
pub fn edge_counts(edge: &Edge, n: i128) -> Interval {
    let n = n.clamp(0, 1 << 60);
    let pairs = n * (n - 1) / 2;
    let high = match (edge.simple, edge.acyclic, edge.directed) {
        (_, true, false) => (n - 1).max(0),
        (true, false, true) => 2 * pairs,
        (true, _, _) => pairs,
        (false, ..) if n == 0 || edge.acyclic && n == 1 => 0,
        (false, ..) => i128::MAX,
    };
    Interval { low: if edge.connected { (n - 1).max(0) } else { 0 }, high }
}

/// Checks the values that one pass through a repeat added to a column, from `start` on.
pub fn check(
    description: &Description,
    rule: &Rule,
    columns: &[Vec<i128>],
    start: usize,
    names: &[i128],
) -> Result<(), Misfit> {
    let (id, variable) = (rule.id(), &description.variables[rule.id()]);
    let values = &columns[id][start..];
    let breach = match rule {
        Rule::Order(value) => order_breach(value, values),
        Rule::Graph(edge) => graph_breach(edge, edge.vertices.value(names).unwrap_or(0), values),
    };
    let Some((at, what)) = breach else { return Ok(()) };
    let message = format!("`{}` {what}", variable.name);
    Err(Misfit::Broken { rule: variable.place, message, culprit: Some((id, start + at)) })
}

fn order_breach(value: &Value, values: &[i128]) -> Option<(usize, String)> {
    if let Some(at) = values.windows(2).position(|pair| value.sorted && pair[0] > pair[1]) {
        return Some((at + 1, "must be sorted, but this value is below the one before".to_owned()));
    }
    let at = if value.distinct { first_repeat(values.iter().copied())? } else { return None };
    let which = if value.digits.is_some() { "this value".to_owned() } else { values[at].to_string() };
    Some((at, format!("must be distinct, but {which} is listed twice")))
}

/// The place of the first item that equals an earlier one.
fn first_repeat<T: Ord + Copy>(items: impl Iterator<Item = T> + Clone) -> Option<usize> {
    let mut sorted: Vec<T> = items.clone().collect();
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1])?;
    let mut seen = std::collections::BTreeSet::new();
    items.into_iter().position(|item| !seen.insert(item))
}

fn graph_breach(edge: &Edge, n: i128, ends: &[i128]) -> Option<(usize, String)> {
    let (count, edges) = compact(edge, n, ends);
    let at_edge = |at: usize, what: &str| Some((2 * at, what.to_owned()));
    let is_forest = edge.acyclic && !edge.directed;
    if edge.simple && !is_forest {
        if let Some(at) = edges.iter().position(|[a, b]| a == b) {
            return at_edge(at, "must be simple, but this edge is a loop");
        }
        if let Some(at) =
            first_repeat(edges.iter().map(|&[a, b]| if edge.directed || a < b { (a, b) } else { (b, a) }))
        {
            return at_edge(at, "must be simple, but this edge is listed twice");
        }
    }
    if is_forest || edge.connected {
        let (mut components, mut left) = (Components::new(count), n);
        for (at, &[a, b]) in edges.iter().enumerate() {
            if components.join(a, b) {
                left -= 1;
            } else if is_forest {
                return at_edge(at, "must have no cycle, but this edge closes one");
            }
        }
        if edge.connected && left > 1 {
            return at_edge(
                edges.len().saturating_sub(1),
                &format!("must be connected, but it is in {left} pieces"),
            );
        }
    }
    let at = if edge.acyclic && edge.directed { edge_into_cycle(count, &edges)? } else { return None };
    at_edge(at, "must be acyclic, but this edge is on a cycle or leads from one")
}

/// Renumbers the vertices from 0, leaving out the unused ones if they are most. Returns their count too.
pub fn compact(edge: &Edge, n: i128, ends: &[i128]) -> (usize, Vec<[usize; 2]>) {
    let mut used = Vec::new();
    let is_sparse = n > 4 * ends.len() as i128 + 4;
    if is_sparse {
        used = ends.to_vec();
        used.sort_unstable();
    }
    let number = |end: i128| {
        if is_sparse { used.partition_point(|&other| other < end) } else { (end - edge.first) as usize }
    };
    let edges = ends.chunks_exact(2).map(|pair| [number(pair[0]), number(pair[1])]).collect();
    (if is_sparse { used.len() } else { n.max(0) as usize }, edges)
}

/// Peels off vertices that nothing points at; an edge that is left lies on or after a cycle.
fn edge_into_cycle(count: usize, edges: &[[usize; 2]]) -> Option<usize> {
    let (mut incoming, mut sorted) = (vec![0usize; count], edges.to_vec());
    sorted.sort_unstable();
    edges.iter().for_each(|&[_, to]| incoming[to] += 1);
    let mut free: Vec<usize> = (0..count).filter(|&vertex| incoming[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        for &[_, to] in sorted[sorted.partition_point(|edge| edge[0] < vertex)..]
            .iter()
            .take_while(|edge| edge[0] == vertex)
        {
            incoming[to] -= 1;
            free.extend((incoming[to] == 0).then_some(to));
        }
    }
    edges.iter().rposition(|&[from, _]| incoming[from] > 0)
}

/// A union-find structure.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn leader(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Puts `a`'s component under `b`'s leader. False if they were one already.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a] = b;
        a != b
    }
}
