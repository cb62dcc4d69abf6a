//! The fields of a line: numbers, arrays, strings, edges and literals.

use super::expr::Op;
use super::lexer::{Class, Token};
use super::parser::{OpenRepeat, Parsed, Parser};
use super::{Edge, Expr, Interval, Item, Repeat, Rule, Sort, Value, Word, root_of};
use crate::text::{Place, ReadError, closest, is_gap, scaled, suggestion};

/// With more, a decimal's scaled value would not fit in 64 bits.
const MOST_DIGITS: i128 = 18;

impl<'a> Parser<'a> {
    /// The fields up to the end of the line.
    pub fn fields(&mut self) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        loop {
            if self.peek().class == Class::Quoted {
                items.extend(self.words()?.into_iter().map(Item::Literal));
            } else {
                items.push(self.field()?);
            }
            if !self.accept(",") || self.peek().class == Class::End {
                self.take(Class::End, "`,` or the end of the line")?;
                items.push(Item::Newline);
                return Ok(items);
            }
        }
    }

    /// The tokens within quotes.
    pub fn words(&mut self) -> Parsed<Vec<String>> {
        let Token { text, place, .. } = self.take(Class::Quoted, "text in double quotes")?;
        let words: Vec<String> = text.trim_matches('"').split_whitespace().map(String::from).collect();
        if words.is_empty() || words.concat().chars().any(is_invisible) {
            return Err(ReadError::at(place, "expected visible text between the quotes"));
        }
        Ok(words)
    }

    /// `n`, or `i in 2..n`, and then the body. Names from within are out of sight afterwards.
    pub fn repeat(&mut self, body: impl FnOnce(&mut Self) -> Parsed<Vec<Item>>) -> Parsed<Repeat> {
        let (place, scope) = (self.peek().place, self.scope.len());
        let (name, from) = match self.ahead().nth(1).is_some_and(|token| token.text == "in") {
            true => {
                let name = self.take(Class::Name, "a name")?.text;
                let from = self.expect("in").and_then(|()| self.sum())?;
                self.expect("..")?;
                (name, from)
            }
            false => ("_", Expr::Number(1)),
        };
        let to = self.sum()?;
        self.mark_counts(&to);
        let range = Interval { low: from.range(&self.variables).low, high: to.range(&self.variables).high };
        let index = self.declare(name, place, Sort::Index, range, root_of(&self.variables, &to));
        self.bring_into_scope(index, true)?;
        self.repeats.push(OpenRepeat { index, rules: Vec::new(), has_require: false });
        let body = body(self)?;
        self.scope.truncate(scope);
        let (rules, has_require) =
            self.repeats.pop().map(|open| (open.rules, open.has_require)).unwrap_or_default();
        Ok(Repeat { index, from, to, body, rules, has_require })
    }

    fn field(&mut self) -> Parsed<Item> {
        let name = self.take(Class::Name, "a name or a quoted literal")?;
        if !self.accept("[") {
            if self.peek().text != ":" {
                return Err(self.missing_colon(name));
            }
            self.next();
            let id = self.variables.len();
            let item = self.element(name)?;
            self.bring_into_scope(id, matches!(item, Item::Value(Value { digits: None, .. })))?;
            return Ok(item);
        }
        let length = self.ahead().take_while(|token| token.text != "]").count();
        let is_permutation = self.ahead().nth(length + 2).is_some_and(|token| token.text == "permutation");
        let mut repeat = self.repeat(|parser| {
            parser.expect("]")?;
            parser.expect(":")?;
            if is_permutation { Ok(Vec::new()) } else { Ok(vec![parser.element(name)?]) }
        })?;
        if is_permutation {
            self.permutation(name, &mut repeat)?;
        }
        self.bring_into_scope(repeat.index + 1, false)?;
        Ok(Item::Repeat(repeat))
    }

    /// The name may be a mistyped keyword.
    fn missing_colon(&self, name: Token) -> ReadError {
        let error = self.expected(format_args!("`:` after `{}`", name.text));
        let Some(keyword) = closest(name.text, &["repeat", "oneof", "require", "cases"]) else {
            return error;
        };
        ReadError::at(error.place(), format_args!("{}; did you mean `{keyword}`?", error.message()))
    }

    fn element(&mut self, name: Token) -> Parsed<Item> {
        let is_call = self.ahead().nth(1).is_some_and(|token| token.text == "(");
        match self.peek().text {
            "string" if is_call => self.word(name).map(Item::Word),
            "tree" | "graph" if is_call => self.edge(name).map(Item::Edge),
            "permutation" => {
                Err(ReadError::at(name.place, "a permutation needs a length, as in `p[n]: permutation`"))
            }
            _ => self.value(name).map(Item::Value),
        }
    }

    fn value(&mut self, name: Token) -> Parsed<Value> {
        let (place, digits) = (self.peek().place, self.digits_ahead()?);
        let low = self.bound(digits)?;
        self.expect("..")?;
        let high = self.bound(digits)?;
        let range = Interval { low: low.range(&self.variables).low, high: high.range(&self.variables).high };
        if [&low, &high]
            .iter()
            .any(|bound| matches!(bound, Expr::Number(n) if !Interval::WIDEST.contains(*n)))
        {
            return Err(ReadError::at(place, "this range does not fit in 64 bits"));
        }
        let range =
            Interval { low: Interval::WIDEST.nearest(range.low), high: Interval::WIDEST.nearest(range.high) };
        let root = root_of(&self.variables, &high).filter(|_| digits.is_none());
        let id = self.declare(name.text, name.place, Sort::Number, range, root);
        self.variables[id].digits = digits.unwrap_or(0);
        let is_steady = self.is_steady(&low) && self.is_steady(&high);
        let mut value = Value { id, low, high, digits, distinct: false, sorted: false, is_steady };
        while let Some(modifier) = self.modifier(&["distinct", "sorted", "digits"])? {
            match modifier {
                "distinct" => value.distinct = true,
                "sorted" => value.sorted = true,
                _ => _ = self.bracketed_constant()?,
            }
        }
        if value.distinct || value.sorted {
            self.add_rule(
                Rule::Order(value.clone()),
                name.place,
                "`distinct` and `sorted` need an array or a `repeat`",
            )?;
        }
        Ok(value)
    }

    /// The `digits(d)` that ends this field, which has to be known to read its bounds.
    fn digits_ahead(&self) -> Parsed<Option<u32>> {
        let mut depth = 0;
        let within_field = |token: &Token| {
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            depth > 0 || token.text != ","
        };
        let field: Vec<Token> = self.ahead().take_while(within_field).collect();
        let Some([_, _, count]) = field.windows(3).find(|at| at[0].text == "digits" && at[1].text == "(")
        else {
            return Ok(None);
        };
        match count.text.parse() {
            Ok(digits @ 0..=MOST_DIGITS) => Ok(Some(digits as u32)),
            _ => Err(ReadError::at(count.place, format_args!("expected 0 to {MOST_DIGITS} digits"))),
        }
    }

    fn bound(&mut self, digits: Option<u32>) -> Parsed<Expr> {
        let Some(digits) = digits else { return self.sum() };
        let sign = usize::from(self.peek().text == "-");
        let ahead: Vec<Token> = self.ahead().skip(sign).take(2).collect();
        if let [number, after] = ahead[..]
            && number.class == Class::Number
            && (after.text == ".." || after.class == Class::Name)
        {
            (0..=sign).for_each(|_| _ = self.next());
            let error = || {
                ReadError::at(number.place, format_args!("`{}` does not fit in {digits} digits", number.text))
            };
            let value = scaled(&number.text.replace('_', ""), digits).ok_or_else(error)?;
            return Ok(Expr::Number(if sign == 1 { -value } else { value }));
        }
        self.sum().and_then(|bound| self.binary(Op::Multiply, bound, Expr::Number(10i128.pow(digits))))
    }

    fn permutation(&mut self, name: Token, repeat: &mut Repeat) -> Parsed<()> {
        self.next();
        let first = match self.modifier(&["from"])? {
            Some(_) => self.bracketed_constant()?,
            None => 1,
        };
        let last = self.binary(Op::Subtract, repeat.to.clone(), repeat.from.clone())?;
        let high = self.binary(Op::Add, last, Expr::Number(first))?;
        let range = Interval { low: first, high: Interval::WIDEST.nearest(high.range(&self.variables).high) };
        let id = self.declare(name.text, name.place, Sort::Number, range, root_of(&self.variables, &high));
        let value = Value {
            id,
            low: Expr::Number(first),
            high,
            digits: None,
            distinct: true,
            sorted: false,
            is_steady: true,
        };
        repeat.rules.push(Rule::Order(value.clone()));
        repeat.body.push(Item::Value(value));
        Ok(())
    }

    fn word(&mut self, name: Token) -> Parsed<Word> {
        self.next();
        self.expect("(")?;
        let shortest = self.sum()?;
        let longest = if self.accept("..") { self.sum()? } else { shortest.clone() };
        self.mark_counts(&shortest);
        self.expect(",")?;
        let place = self.peek().place;
        let alphabet = alphabet(&self.words()?.concat()).map_err(|message| ReadError::at(place, message))?;
        self.expect(")")?;
        let range = Interval { low: 1, high: Interval::WIDEST.nearest(longest.range(&self.variables).high) };
        // A fixed length follows from its expression, as an index does.
        let sort = if shortest == longest { Sort::Index } else { Sort::Count };
        let length = self.declare(name.text, name.place, sort, range, None);
        let letters = self.declare(
            "_",
            name.place,
            Sort::Letters,
            Interval { low: 0, high: alphabet.len() as i128 - 1 },
            None,
        );
        Ok(Word { length, letters, shortest, longest, alphabet })
    }

    fn edge(&mut self, name: Token) -> Parsed<Edge> {
        let is_tree = self.next().text == "tree";
        self.expect("(")?;
        let vertices = self.sum()?;
        self.expect(")")?;
        if !self.is_steady(&vertices) {
            return Err(ReadError::at(name.place, "the number of vertices must be the same in every row"));
        }
        self.mark_counts(&vertices);
        let id = self.variables.len();
        let mut edge = Edge {
            id,
            vertices,
            first: 1,
            simple: is_tree,
            connected: is_tree,
            directed: false,
            acyclic: is_tree,
        };
        let modifiers = ["from", "simple", "connected", "directed", "acyclic"];
        while let Some(modifier) = self.modifier(if is_tree { &modifiers[..1] } else { &modifiers })? {
            match modifier {
                "simple" => edge.simple = true,
                "connected" => edge.connected = true,
                "directed" => edge.directed = true,
                "acyclic" => edge.acyclic = true,
                _ => edge.first = self.bracketed_constant()?,
            }
        }
        let range = Interval {
            low: edge.first,
            high: edge.vertices.range(&self.variables).high.saturating_add(edge.first - 1),
        };
        self.declare(name.text, name.place, Sort::Vertices, range, root_of(&self.variables, &edge.vertices));
        self.add_rule(Rule::Graph(edge.clone()), name.place, "an edge must be inside a `repeat`")?;
        Ok(edge)
    }

    fn modifier(&mut self, known: &[&str]) -> Parsed<Option<&'a str>> {
        match self.peek() {
            Token { class: Class::Name, text, .. } if known.contains(&text) => Ok(Some(self.next().text)),
            Token { class: Class::Name, text, place } => {
                Err(ReadError::at(place, format_args!("unknown word `{text}`{}", suggestion(text, known))))
            }
            _ => Ok(None),
        }
    }

    fn bracketed_constant(&mut self) -> Parsed<i128> {
        self.expect("(")?;
        let (place, constant) = (self.peek().place, self.constant()?);
        self.expect(")")?;
        i32::try_from(constant).map(i128::from).map_err(|_| ReadError::at(place, "this number is too large"))
    }

    fn add_rule(&mut self, rule: Rule, place: Place, otherwise: &str) -> Parsed<()> {
        self.repeats.last_mut().ok_or_else(|| ReadError::at(place, otherwise))?.rules.push(rule);
        Ok(())
    }

    fn is_steady(&self, expr: &Expr) -> bool {
        self.repeats.last().is_none_or(|repeat| expr.names().iter().all(|&id| id < repeat.index))
    }

    /// Notes that the names in `length` decide how much input there is.
    fn mark_counts(&mut self, length: &Expr) {
        for id in length.names() {
            let is_nested = self.repeats.iter().any(|repeat| self.variables[repeat.index].root == Some(id));
            let variable = &mut self.variables[id];
            if variable.sort != Sort::Index {
                (variable.sort, variable.root, variable.is_square) =
                    (Sort::Count, Some(id), variable.is_square || is_nested);
            }
        }
    }
}

/// Characters that a reader takes for a gap between tokens, or that nobody could type.
fn is_invisible(c: char) -> bool {
    is_gap(c) || c.is_control()
}

/// Spells out ranges such as `a-z`. A `-` at either end stands for itself.
fn alphabet(spec: &str) -> Result<Vec<char>, String> {
    const MOST_LETTERS: usize = 1_000;
    let (spec, mut letters) = (spec.chars().collect::<Vec<_>>(), Vec::new());
    let mut rest = &spec[..];
    while let [first, ..] = *rest {
        let (last, length) = if let [_, '-', last, ..] = *rest { (last, 3) } else { (first, 1) };
        if last < first {
            return Err(format!("the range `{first}-{last}` is empty; put a plain `-` first or last"));
        }
        for letter in (first..=last).filter(|&letter| !is_invisible(letter)) {
            if letters.len() == MOST_LETTERS {
                return Err(format!("an alphabet may hold at most {MOST_LETTERS} letters"));
            }
            letters.extend((!letters.contains(&letter)).then_some(letter));
        }
        rest = &rest[length..];
    }
    Ok(letters)
}
