//! `tree(n)`, and `graph(n) simple connected`.

use crate::space::described::language::lexer::Token;
use crate::space::described::language::parser::{Parsed, Parser};
use crate::space::described::language::{Edge, Interval, Rule, Sort, root_of};

const TREE_MODIFIERS: &[&str] = &["from"];
const GRAPH_MODIFIERS: &[&str] = &["from", "simple", "connected", "directed", "acyclic"];

impl Parser<'_> {
    pub(super) fn edge(&mut self, name: Token) -> Parsed<Edge> {
        let is_tree = self.next().text == "tree";
        self.expect("(")?;
        let vertices = self.sum()?;
        self.expect(")")?;
        if !self.is_steady(&vertices) {
            return Err(name.error("the number of vertices must be the same in every row"));
        }
        self.mark_counts(&vertices);
        let mut edge = Edge {
            id: self.next_id(),
            vertices,
            first: 1,
            simple: is_tree,
            connected: is_tree,
            directed: false,
            acyclic: is_tree,
        };
        self.edge_modifiers(&mut edge, if is_tree { TREE_MODIFIERS } else { GRAPH_MODIFIERS })?;
        let most_vertices = edge.vertices.range(&self.variables).high;
        let range = Interval { low: edge.first, high: most_vertices.saturating_add(edge.first - 1) };
        self.declare(name.text, name.place, Sort::Vertices, range, root_of(&self.variables, &edge.vertices));
        self.add_rule(Rule::Graph(edge.clone()), name, "an edge must be inside a `repeat`")?;
        Ok(edge)
    }

    fn edge_modifiers(&mut self, edge: &mut Edge, known: &[&str]) -> Parsed<()> {
        while let Some(modifier) = self.modifier(known)? {
            match modifier {
                "simple" => edge.simple = true,
                "connected" => edge.connected = true,
                "directed" => edge.directed = true,
                "acyclic" => edge.acyclic = true,
                _ => edge.first = self.bracketed_constant()?,
            }
        }
        Ok(())
    }
}
