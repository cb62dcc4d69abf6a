//! Steps that the user has written, or has pasted from a report.

use std::any::{Any, type_name};

use crate::debug_text::{as_source, written_type};

/// One step of a [`Model::example`](crate::Model::example). [`step`] makes one.
pub struct Step {
    pub(super) name: String,
    pub(super) arguments: Box<dyn Any + Sync>,
    pub(super) type_of_arguments: &'static str,
}

/// A step of the operation with this name. `A` has to be the very type of that operation's arguments.
///
/// ```
/// use dissent::step;
///
/// let stack = dissent::model(Vec::new, Vec::new)
///     .op("push", |c, _| c.int(0..9_u8), Vec::push, Vec::push)
///     .op("pop", |_, _| (), |s, ()| s.pop(), |m, ()| m.pop())
///     .example([step::<u8>("push", 200), step("pop", ())]);
/// assert_eq!(stack.cases(0).check().unwrap().judged, 1);
/// ```
pub fn step<A: Sync + 'static>(name: &str, arguments: A) -> Step {
    Step { name: name.to_owned(), arguments: Box::new(arguments), type_of_arguments: type_name::<A>() }
}

/// The call of [`step`] for an operation. `arguments` are as a report shows them, in parentheses.
pub fn source_of_a_step(name: &str, arguments: &str, type_name: &str) -> String {
    let value = if type_name.starts_with('(') { None } else { without_parentheses(arguments) };
    let source = as_source(value.unwrap_or(arguments), type_name);
    match type_name {
        "()" => format!("dissent::step({name:?}, ())"),
        _ => format!("dissent::step::<{}>({name:?}, {source})", written_type(type_name)),
    }
}

fn without_parentheses(text: &str) -> Option<&str> {
    text.strip_prefix('(')?.strip_suffix(')')
}
