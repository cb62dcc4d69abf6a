//! A recipe for cases of one shape at any size: a share of each count's limit, and a motif for each variable.

mod collisions;
mod filler;
mod graphs;
mod motifs;

use super::Case;
use super::ambiguity::legal_case;
use super::language::{Description, Id, MOST_VALUES, Sort, Variable};
use super::stretch::bounding;
use super::walk::Misfit;
use crate::space::Choices;

use self::filler::Filler;
use self::motifs::{MOTIFS, Motif};

/// A case grows from this size, fourfold at a time, so that one which is too large is found out cheaply.
const FIRST_SIZE: usize = 64;
/// A bisection for the size ends within one part in so many, since each step makes a case.
const PRECISION: usize = 100;
/// Only so many counts are varied alone among the classics.
const MOST_VARIED: usize = 3;

#[derive(Clone, PartialEq)]
pub struct Pattern {
    seed: u64,
    /// One for each variable.
    genes: Vec<Gene>,
}

#[derive(Clone, Copy, PartialEq)]
struct Gene {
    /// For a count.
    share: Share,
    /// For the first half of a list and for the second, or the same for all of it.
    motifs: [Motif; 2],
    /// For the ends of edges.
    graph: graphs::Shape,
}

/// Of the most that a count may be.
#[derive(Clone, Copy, PartialEq)]
enum Share {
    All,
    Half,
    Tenth,
    Root,
    Least,
}

impl Share {
    const ALL: [Self; 5] = [Self::All, Self::Half, Self::Tenth, Self::Root, Self::Least];

    fn of(self, most: i128) -> i128 {
        match self {
            Self::All => most,
            Self::Half => most / 2,
            Self::Tenth => most / 10,
            Self::Root => most.max(0).isqrt(),
            Self::Least => 1,
        }
    }
}

impl Pattern {
    /// Full size, and values that are all left to chance.
    pub fn random(description: &Description, seed: u64) -> Self {
        let gene = Gene { share: Share::All, motifs: [Motif::RANDOM; 2], graph: graphs::Shape::RANDOM };
        Self { seed, genes: vec![gene; description.variables.len()] }
    }

    /// Any pattern, and most often the random one.
    pub(super) fn any(description: &Description, choices: &mut Choices) -> Self {
        let mut pattern = Self::random(description, choices.below(usize::MAX) as u64);
        for gene in &mut pattern.genes {
            gene.share = choices.pick(&Share::ALL);
            if choices.one_in(2) {
                (gene.motifs, gene.graph) = ([Motif::any(choices); 2], graphs::Shape::any(choices));
            }
        }
        pattern
    }

    /// The well-known hard shapes. Those with every count at its limit come first.
    pub fn classics(description: &Description, seed: u64) -> Vec<Self> {
        let has_graph = description.all(Sort::Vertices).next().is_some();
        let graphs = graphs::Shape::classics().take(if has_graph { usize::MAX } else { 1 });
        let shapes: Vec<_> =
            graphs.flat_map(|graph| Motif::classics().map(move |motif| (graph, motif))).collect();
        let mut patterns = Vec::new();
        for shares in shares_to_try(description) {
            let start = patterns.len();
            for &(graph, motif) in &shapes {
                let gene = |(variable, &share): (&Variable, &Share)| {
                    let motif = if is_single(variable) { Motif::HIGHEST } else { motif };
                    Gene { share, motifs: [motif; 2], graph }
                };
                patterns.push(Self {
                    seed,
                    genes: description.variables.iter().zip(&shares).map(gene).collect(),
                });
            }
            if has_graph {
                Choices::seeded(seed, start as u64).shuffle(&mut patterns[start..]);
            }
        }
        patterns.dedup();
        patterns
    }

    /// The size at which no limit is brought down.
    pub fn full_size(description: &Description) -> usize {
        let highest =
            dimensions(description).into_iter().map(|id| description.variables[id].range.high).max();
        highest.unwrap_or(1).clamp(1, MOST_VALUES as i128) as usize
    }

    /// With one or two of its variables treated otherwise.
    pub fn varied(&self, description: &Description, choices: &mut Choices) -> Self {
        let (mut varied, dimensions) = (self.clone(), dimensions(description));
        let is_free = |&id: &Id| {
            description.variables[id].sort != Sort::Index && description.variables[id].range.width() > 1
        };
        let ids: Vec<Id> = (0..self.genes.len()).filter(is_free).collect();
        for _ in 0..1 + choices.below(2) {
            let Some(&id) = ids.get(choices.below(ids.len())) else { break };
            let gene = &mut varied.genes[id];
            match choices.below(4) {
                _ if dimensions.contains(&id) => gene.share = choices.pick(&Share::ALL),
                _ if description.variables[id].sort == Sort::Vertices => {
                    gene.graph = graphs::Shape::any(choices)
                }
                half @ 0..2 if choices.one_in(2) => gene.motifs[half] = Motif::any(choices),
                _ => gene.motifs = [Motif::any(choices); 2],
            }
        }
        varied
    }

    /// In a few words.
    pub fn name(&self, description: &Description) -> String {
        let (dimensions, mut names) = (dimensions(description), Vec::new());
        for (id, (variable, gene)) in description.variables.iter().zip(&self.genes).enumerate() {
            let own = match variable.sort {
                Sort::Vertices => vec![gene.graph.name()],
                _ if variable.sort == Sort::Index || is_single(variable) || dimensions.contains(&id) => {
                    continue;
                }
                _ => gene.motifs.map(|motif| MOTIFS[motif.kind].0).to_vec(),
            };
            for name in own {
                names.extend((!names.contains(&name)).then_some(name));
            }
        }
        if names.is_empty() { "single values".to_owned() } else { names.join(", ") }
    }

    /// With the limit of the largest count brought down to `size`, and those of the others in step.
    pub fn at(&self, description: &Description, size: usize) -> Option<Case> {
        self.with_room(description, size).ok()
    }

    /// The largest that a case can hold, up to `size`.
    pub fn up_to(&self, description: &Description, size: usize) -> Option<Case> {
        let cases = [self.beside_fillers(description, size), self.grown(description, size)];
        cases.into_iter().flatten().max_by_key(Case::value_count)
    }

    /// A range knows the limit of a sum, but not what a file's other cases take of it, so that is bisected for.
    fn beside_fillers(&self, description: &Description, size: usize) -> Option<Case> {
        if description.filler_loads.is_empty() {
            return None;
        }
        let (mut best, mut kept, mut refused) = (None, 0, size + 1);
        while refused - kept > (kept / PRECISION).max(1) {
            let middle = kept.midpoint(refused);
            match self.completing(description, Vec::new(), middle) {
                Ok(case) => (best, kept) = (Some(case), middle),
                Err(_) => refused = middle,
            }
        }
        best
    }

    fn grown(&self, description: &Description, size: usize) -> Option<Case> {
        let (mut best, mut kept, mut next) = (None, 0, FIRST_SIZE.min(size));
        loop {
            match self.with_room(description, next) {
                Ok(case) => (best, kept) = (Some(case), next),
                Err(Misfit::TooLarge) => break,
                Err(_) => {}
            }
            if next == size {
                break;
            }
            next = (4 * next).min(size);
        }
        // A rule may forbid just the limit, as one on parity does.
        let between = [next - 1, next / 4 * 3, next / 2].into_iter().filter(|&size| size > kept);
        between.filter_map(|size| self.at(description, size)).next().or(best)
    }

    /// A rule may leave no room for all the counts at once, as in a simple graph. Then one of them gives way.
    fn with_room(&self, description: &Description, size: usize) -> Result<Case, Misfit> {
        let misfit = match self.completing(description, Vec::new(), size) {
            Err(misfit @ (Misfit::Broken(_) | Misfit::Unmet(_))) => misfit,
            result => return result,
        };
        for id in dimensions(description).into_iter().rev().take(MOST_VARIED) {
            for share in [Share::Half, Share::Tenth, Share::Root] {
                let mut lowered = self.clone();
                lowered.genes[id].share = share;
                if let Ok(case) = lowered.completing(description, Vec::new(), size) {
                    return Ok(case);
                }
            }
        }
        Err(misfit)
    }

    /// The legal case nearest to these columns. What they lack comes from the pattern.
    pub(super) fn completing(
        &self,
        description: &Description,
        columns: Vec<Vec<i128>>,
        size: usize,
    ) -> Result<Case, Misfit> {
        legal_case(description, &mut Filler::new(description, self, columns, size))
    }
}

/// The variables that set the scale of a case: those that bound a file, and the like of a number of vertices.
fn dimensions(description: &Description) -> Vec<Id> {
    let variables = &description.variables;
    let bounds_another = |id: &Id| variables.iter().any(|other| other.bounded_by.contains(id));
    let mut ids = bounding(description);
    ids.extend(description.all(Sort::Number).filter(|&id| is_single(&variables[id])).filter(bounds_another));
    ids.retain(|&id| {
        variables[id].sort == Sort::Count
            || (is_single(&variables[id]) && variables[id].range.high <= MOST_VALUES as i128)
    });
    ids.sort_unstable();
    ids.dedup();
    ids
}

fn is_single(variable: &Variable) -> bool {
    variable.within.is_empty() && !variable.is_letters()
}

/// One for each variable, each time.
fn shares_to_try(description: &Description) -> Vec<Vec<Share>> {
    let all = |share| vec![share; description.variables.len()];
    let (mut tries, dimensions) = (vec![all(Share::All)], dimensions(description));
    for share in [Share::Half, Share::Root] {
        for &id in dimensions.iter().rev().take(MOST_VARIED).filter(|_| dimensions.len() > 1) {
            let mut shares = all(Share::All);
            shares[id] = share;
            tries.push(shares);
        }
    }
    if description.limits.is_bounded() && !dimensions.is_empty() {
        tries.extend([all(Share::Least), all(Share::Root)]);
    }
    tries
}
