//! `2..1e6 prime`

use std::sync::Arc;

use super::{Filter, Interval, Known, Parsed, Parser, Token, Value};
use crate::arithmetic::is_prime;

pub fn parse(parser: &mut Parser, name: Token, value: &mut Value) -> Parsed<()> {
    if !parser.variables[value.id].is_integer {
        return Err(name.error("only an integer can be `prime`"));
    }
    value.filters.push(Arc::new(Prime));
    if !value.is_steady {
        parser.allow_rejecting_rows();
    }
    Ok(())
}

struct Prime;

impl Filter for Prime {
    fn first(&self, within: Interval, _: &Known) -> Option<i128> {
        (within.low.max(2)..=within.high).find(|&number| is_prime(number))
    }

    fn last(&self, within: Interval, _: &Known) -> Option<i128> {
        (within.low.max(2)..=within.high).rfind(|&number| is_prime(number))
    }

    fn wanted(&self) -> String {
        "prime".to_owned()
    }
}
