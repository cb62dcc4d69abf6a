//! Finds the fields that are a graph's edges or a tree's parents, and gives them the rules that are stated of the graph.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::super::facts::GraphRule::{Acyclic, Connected, Directed, NoLoops, NoRepeatedEdges, Tree};
use super::super::facts::{Certainty, Comparison, Fact, GraphRule, Stated};
use super::super::layout::{ColumnId, RepeatId};
use super::super::passages::SentenceId;
use super::super::sentence::pattern::{Outline, Phrase};
use super::super::sentence::{Operator, Sign, Term};
use super::draft::{Draft, GraphPart, Kind};

const MOST_VERTICES: i128 = 1_000_000;

type GraphRules = BTreeSet<GraphRule>;

/// Two neighbouring fields of a repeat whose values are vertices.
struct EdgeList {
    columns: [ColumnId; 2],
    repeat: RepeatId,
    vertices: Term,
    first_vertex: i128,
    edges: Term,
}

impl Draft<'_> {
    pub fn add_graphs(&mut self, facts: &[&Stated]) {
        let rule_of = |stated: &Stated| if let Fact::Graph(rule) = stated.fact { Some(rule) } else { None };
        let rules = GraphRules::from_iter(facts.iter().filter_map(|it| rule_of(it)));
        let is_a_tree_certain =
            facts.iter().any(|it| rule_of(it) == Some(Tree) && it.certainty == Certainty::Binding);
        let lists = Vec::from_iter(
            (1..self.layout.columns.len()).filter_map(|second| self.edge_list([second - 1, second])),
        );
        let mut kept = self.add_edge_lists(&lists, &rules);
        if is_a_tree_certain && !kept.contains(&Tree) && self.add_parent_arrays() {
            kept.insert(Tree);
        }
        let further_edges = self.introduction_of_further_edges(&lists);
        for stated in facts {
            // What the story says of a graph is binding too, once the input is seen to have edges.
            let is_binding = |rule: GraphRule| {
                stated.certainty == Certainty::Binding || (rule != Tree && !lists.is_empty())
            };
            let is_kept = |rule: GraphRule| {
                kept.contains(&rule)
                    && (rule == Tree || further_edges.is_none_or(|start| stated.sentence < start))
            };
            if rule_of(stated).is_some_and(|rule| rule != Directed && !is_kept(rule) && is_binding(rule)) {
                self.unused.insert(stated.sentence);
            }
        }
    }

    /// The first sentence that introduces a list as edges although it has got no rules. Whatever is said of a graph from
    /// there on may be about that list too.
    fn introduction_of_further_edges(&self, lists: &[EdgeList]) -> Option<SentenceId> {
        static LINKS: LazyLock<Phrase> = LazyLock::new(|| Phrase::new("{links} "));
        let has_form = |list: &EdgeList| self.rules[list.columns[0]].graph.is_some();
        let first_with_a_form = lists.iter().find(|list| has_form(list))?;
        let further = lists.iter().filter(|list| !has_form(list) && list.repeat != first_with_a_form.repeat);
        let mut introductions = further.filter_map(|list| self.column(list.columns[0]).field.sentence);
        introductions.find(|&sentence| Outline::of(&self.passages.sentences[sentence].1).has(&LINKS))
    }

    /// Makes a tree of each list that has one edge less than vertices, or else a graph of the first list. The result is
    /// the rules that the description now keeps to.
    fn add_edge_lists(&mut self, lists: &[EdgeList], rules: &GraphRules) -> GraphRules {
        let may_have_trees = rules.contains(&Tree) || rules.contains(&Connected);
        let mut kept = GraphRules::new();
        for list in lists.iter().filter(|list| may_have_trees && list.edges == list.vertices.clone().plus(-1))
        {
            if self.has_only_rules_of_edges(list) {
                self.set_form(list, "tree", &[]);
                kept.extend([Tree, Connected, NoLoops, NoRepeatedEdges, Acyclic]);
            }
        }
        let mut of_a_graph = rules - &GraphRules::from([Tree]);
        if lists.first().is_some_and(|list| self.is_a_simple_graph_by_its_rules(list)) {
            of_a_graph.insert(NoRepeatedEdges);
        }
        match lists.first() {
            Some(list)
                if kept.is_empty()
                    && (of_a_graph.iter().any(|&rule| rule != Directed) || self.may_be_any_graph(list)) =>
            {
                self.add_graph(list, of_a_graph)
            }
            _ => kept,
        }
    }

    fn add_graph(&mut self, list: &EdgeList, stated: GraphRules) -> GraphRules {
        let has_distinct_rows = self.has_distinct_rows(list);
        let has_no_loops = stated.contains(&NoLoops)
            || self.is_ordered(list)
            || !self.rules[list.columns[1]].conditions.is_empty();
        let is_simple = has_no_loops && (stated.contains(&NoRepeatedEdges) || has_distinct_rows);
        if stated == GraphRules::from([Directed, NoRepeatedEdges]) && !is_simple {
            self.distinct_rows.insert(list.repeat, list.columns.to_vec());
            return stated;
        }
        if !self.has_only_rules_of_edges(list) {
            return GraphRules::new();
        }
        // Rows that only have to differ may hold an edge once in each direction.
        let is_directed =
            stated.contains(&Directed) || (has_distinct_rows && !stated.contains(&NoRepeatedEdges));
        let may_point_back = is_directed && !self.is_ordered(list);
        let modifiers = [
            ("simple", is_simple),
            ("no_loops", has_no_loops && !is_simple),
            ("connected", stated.contains(&Connected)),
            ("directed", may_point_back),
            ("acyclic", stated.contains(&Acyclic) && is_directed == may_point_back),
        ];
        self.set_form(
            list,
            "graph",
            &Vec::from_iter(modifiers.iter().filter(|(_, holds)| *holds).map(|(word, _)| *word)),
        );
        if is_simple && has_distinct_rows {
            self.distinct_rows.remove(&list.repeat);
        }
        self.limit_edges(
            list,
            stated.contains(&Connected),
            is_simple.then_some(if may_point_back { 1 } else { 2 }),
        );
        stated.into_iter().filter(|&rule| rule != NoRepeatedEdges || is_simple).collect()
    }

    fn set_form(&mut self, list: &EdgeList, form: &str, modifiers: &[&str]) {
        let from = (list.first_vertex != 1).then(|| format!("from({})", list.first_vertex));
        let words = from
            .as_deref()
            .into_iter()
            .chain(modifiers.iter().copied())
            .chain(self.is_ordered(list).then_some("ordered"));
        let form = format!(
            "{form}({}){}",
            self.expression(&list.vertices),
            String::from_iter(words.map(|word| format!(" {word}")))
        );
        self.rules[list.columns[0]].graph = Some(GraphPart::Form(form));
        self.rules[list.columns[1]].graph = Some(GraphPart::SecondVertex);
    }

    fn edge_list(&self, columns: [ColumnId; 2]) -> Option<EdgeList> {
        let [one, other] = columns.map(|column| self.column(column));
        let [bounds, other_bounds] = columns.map(|column| &self.rules[column].bounds);
        let is_a_number = |&column: &ColumnId| {
            self.column(column).field.extent.is_none() && self.rules[column].kind == Kind::Integer
        };
        let (repeat, extent) =
            other.repeats.last().filter(|_| one.line == other.line && columns.iter().all(is_a_number))?;
        let seen = one.least_integer().into_iter().chain(other.least_integer()).min();
        let first_vertex = bounds.low.iter().filter_map(Term::constant).max().or(seen.map(|it| it.min(1)))?;
        let is_outside = |&column: &ColumnId| self.column(column).repeats.len() < other.repeats.len();
        let vertices = match (&bounds.high[..], &other_bounds.high[..]) {
            (highs, [last])
                if highs.iter().all(|it| it == last)
                    && self.columns_in(last).first().is_some_and(is_outside) =>
            {
                last.clone().plus(1 - first_vertex)
            }
            // Vertices that have no limits are as many as the first number says.
            ([], []) if one.line == columns[0] => {
                Term::named(&self.column(self.layout.first_of_a_case()).name)
            }
            _ => return None,
        };
        Some(EdgeList { columns, repeat: *repeat, vertices, first_vertex, edges: extent.count.clone() })
    }

    /// Free pairs of numbers up to n are the same inputs as a graph with no rules. As a graph they also get long paths,
    /// which pairs that are drawn one by one hardly ever form.
    fn may_be_any_graph(&self, list: &EdgeList) -> bool {
        let has_stated_limits = list.columns.iter().all(|&column| !self.rules[column].bounds.high.is_empty());
        has_stated_limits
            && !self.layout.has_query_forms()
            && self.has_few_enough_vertices(list)
            && !self.is_ordered(list)
            && !self.distinct_rows.contains_key(&list.repeat)
            && !self.is_named_by_another_field(list)
    }

    /// Whether another field's limit names an endpoint. A graph's endpoints have no names, so that limit could not be written.
    fn is_named_by_another_field(&self, list: &EdgeList) -> bool {
        let others = (0..self.layout.columns.len()).filter(|column| !list.columns.contains(column));
        let mut terms = others.map(|column| &self.rules[column]).flat_map(|rules| {
            let compared = rules.conditions.iter().flatten().flat_map(|it| [&it.left, &it.right]);
            rules.bounds.low.iter().chain(&rules.bounds.high).chain(compared)
        });
        terms.any(|term| self.columns_in(term).iter().any(|column| list.columns.contains(column)))
    }

    fn has_few_enough_vertices(&self, list: &EdgeList) -> bool {
        let columns = self.columns_in(&list.vertices);
        let mut limits =
            columns.iter().flat_map(|&it| &self.rules[it].bounds.high).filter_map(Term::constant);
        limits.any(|most| most <= MOST_VERTICES)
    }

    /// Distinct pairs with the smaller number first are a simple graph whatever the story calls them, unless they range over
    /// more numbers than a graph could have vertices.
    fn is_a_simple_graph_by_its_rules(&self, list: &EdgeList) -> bool {
        self.has_few_enough_vertices(list)
            && self.has_distinct_rows(list)
            && self.is_ordered(list)
            && self.has_only_rules_of_edges(list)
    }

    fn has_distinct_rows(&self, list: &EdgeList) -> bool {
        self.distinct_rows.get(&list.repeat).is_some_and(|columns| *columns == list.columns)
    }

    /// Whether the second vertex is above the first.
    fn is_ordered(&self, list: &EdgeList) -> bool {
        self.rules[list.columns[1]].bounds.low.contains(&self.term_of(list.columns[0]).plus(1))
    }

    /// Whether the two fields have no rule that would be lost in an edge.
    fn has_only_rules_of_edges(&self, list: &EdgeList) -> bool {
        let [one, other] = list.columns.map(|column| self.term_of(column));
        let [first, second] = list.columns.map(|column| &self.rules[column]);
        let differs = [(&one, &other), (&other, &one)]
            .map(|(left, right)| vec![Comparison::new(left.clone(), Sign::Unequal, right.clone())]);
        let usual_lows = [Term::Integer(list.first_vertex), one.clone().plus(1)];
        first.conditions.is_empty()
            && second.conditions.iter().all(|condition| differs.contains(condition))
            && [first, second]
                .iter()
                .all(|rules| rules.is_plain() && rules.bounds.low.iter().all(|low| usual_lows.contains(low)))
    }

    /// Keeps the number of edges to what a graph can have, so that few cases are drawn in vain. A simple graph has an
    /// edge for each ordered pair of vertices, divided by `pairs_to_an_edge`.
    fn limit_edges(&mut self, list: &EdgeList, is_connected: bool, pairs_to_an_edge: Option<i128>) {
        let (&[edges], &[vertices]) =
            (&self.columns_in(&list.edges)[..], &self.columns_in(&list.vertices)[..])
        else {
            return;
        };
        if edges <= vertices || list.edges.as_variable().is_none() {
            return;
        }
        let one_less = list.vertices.clone().plus(-1);
        let pairs = Term::operation(Operator::Times, list.vertices.clone(), one_less.clone());
        let bounds = &mut self.rules[edges].bounds;
        bounds.low.extend(is_connected.then_some(one_less));
        bounds.high.extend(pairs_to_an_edge.map(|divisor| match divisor {
            1 => pairs,
            _ => Term::operation(Operator::Quotient, pairs, Term::Integer(divisor)),
        }));
    }

    /// Whether some column holds a tree's parents, either by a bound such as `p_i < i` or by the form that it now gets.
    fn add_parent_arrays(&mut self) -> bool {
        let mut has_any = false;
        for column in 0..self.layout.columns.len() {
            let index = self.index_name(self.column(column).extents().count().saturating_sub(1));
            let is_below_its_index =
                self.rules[column].bounds.high.iter().flat_map(Term::variables).any(|it| it.name == index);
            let form = self.parents(column);
            has_any |= is_below_its_index || form.is_some();
            self.rules[column].graph = form.map(GraphPart::Form).or(self.rules[column].graph.take());
        }
        has_any
    }

    fn parents(&self, column: ColumnId) -> Option<String> {
        let rules =
            Some(&self.rules[column]).filter(|rules| rules.is_plain() && rules.conditions.is_empty())?;
        let count = &self.column(column).field.extent.as_ref()?.count;
        let (&[Term::Integer(first @ 0..=1)], [last]) = (&rules.bounds.low[..], &rules.bounds.high[..])
        else {
            return None;
        };
        let vertices = last.clone().plus(1 - first);
        match first {
            0 if count == last => Some(format!("parents({}) root(0)", self.expression(last))),
            _ if *count != vertices.clone().plus(-1) => None,
            0 => Some(format!("parents({}) from(0)", self.expression(&vertices))),
            _ => Some(format!("parents({})", self.expression(&vertices))),
        }
    }
}
