//! Finding elements by the names that lead to them.

use roxmltree::Node;

pub fn all<'a, 'i>(node: Node<'a, 'i>, names: &[&str]) -> Vec<Node<'a, 'i>> {
    let step = |nodes: Vec<Node<'a, 'i>>, &name: &&str| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    };
    names.iter().fold(vec![node], step)
}

pub fn first<'a, 'i>(node: Node<'a, 'i>, names: &[&str]) -> Option<Node<'a, 'i>> {
    all(node, names).into_iter().next()
}

pub fn text_in<'a>(node: Node<'a, '_>, name: &str) -> Result<&'a str, String> {
    first(node, &[name]).and_then(|it| it.text()).map(str::trim).ok_or(format!("there is no <{name}>"))
}

/// A number from an element. The upper bound is far beyond any limit, in milliseconds or in bytes.
pub fn number_in(node: Node, name: &str) -> Result<u64, String> {
    let number = text_in(node, name)?.parse().ok().filter(|number| (1..1 << 40).contains(number));
    number.ok_or(format!("<{name}>: expected a whole number above zero"))
}
