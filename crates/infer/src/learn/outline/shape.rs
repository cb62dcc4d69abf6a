//! The shape of a line: the cheapest that fits a whole group of lines.

use std::collections::BTreeMap;

use super::super::example::{Line, integer, is_number};
use super::super::formula::{Cost, Formula, ITSELF};
use super::{Gathered, TokenPosition};

pub const FIELD: Cost = 10;
/// More fields than this are as good as an array of constant length.
pub const MOST_FIELDS: usize = 7;
const ARRAY: Cost = 15;
/// The cost of numbers and other things in one place.
const MIXTURE: Cost = 3 * FIELD;
/// The cost of a size that nothing gives.
pub const LOOSE: Cost = 8 * FIELD;
/// The most single fields that may come before an array.
const MOST_BEFORE: usize = 4;
const MOST_AFTER: usize = 2;
const MOST_TAGS: usize = 10;
/// This many lines say what kind of token stands where.
const SAMPLED_LINES: usize = 40;
pub const TERMINATORS: [&str; 8] = ["0", "-1", "#", "*", ".", "END", "end", "EOF"];

#[derive(Clone)]
pub enum LineShape<'a> {
    Fields(Fields),
    /// The line's shape depends on its first token, which is one of the fields.
    Tagged(BTreeMap<&'a str, Fields>),
    /// Words with gaps that matter.
    Text,
}

#[derive(Clone, Copy)]
pub struct Fields {
    /// The number of single values before the array, or in all.
    pub before: usize,
    pub array: Option<Length>,
    pub after: usize,
}

#[derive(Clone, Copy)]
pub enum Length {
    Of(Formula<TokenPosition>),
    Fixed(usize),
    /// The array goes to the end of the line, or to a terminator that is the one token after it.
    Rest,
}

impl LineShape<'_> {
    /// How many of its first tokens later sizes may use.
    pub fn leading(&self) -> usize {
        if let Self::Fields(fields) = self { fields.before } else { 0 }
    }

    pub fn is_loose(&self) -> bool {
        matches!(self, Self::Text | Self::Fields(Fields { array: Some(Length::Rest), .. }))
    }

    pub fn has_count(&self) -> bool {
        matches!(self, Self::Fields(Fields { array: Some(Length::Of(_)), .. }))
    }

    /// The lengths of its arrays.
    pub fn formulas(&self) -> Vec<Formula<TokenPosition>> {
        let length =
            |fields: &Fields| if let Some(Length::Of(formula)) = fields.array { Some(formula) } else { None };
        match self {
            Self::Fields(fields) => Vec::from_iter(length(fields)),
            Self::Tagged(branches) => branches.values().filter_map(length).collect(),
            Self::Text => Vec::new(),
        }
    }
}

/// Some of the lines that one step took.
pub struct LineGroup<'h, 'a> {
    pub gathered: &'h Gathered<'a>,
    pub step: usize,
    pub rows: Vec<usize>,
}

/// What a shape may rest on.
pub struct Context<'c> {
    pub in_sight: &'c [TokenPosition],
    /// The numbers that give a size already.
    pub used: &'c [TokenPosition],
    /// This many single values have to come first, since later sizes use them.
    pub needed: usize,
}

impl Context<'_> {
    /// A number that has sized nothing yet is explained by doing so, and that is worth a little.
    pub fn cost_of(&self, formula: &Formula<TokenPosition>, surcharge: Cost) -> Cost {
        let is_news = formula.terms.iter().any(|spot| !self.used.contains(spot));
        formula.form.cost + if is_news { 0 } else { surcharge }
    }
}

impl<'h, 'a> LineGroup<'h, 'a> {
    pub fn all(gathered: &'h Gathered<'a>, step: usize) -> Self {
        Self { gathered, step, rows: (0..gathered.lines[step].len()).collect() }
    }

    pub fn cheapest(&self, context: &Context) -> Option<(Cost, LineShape<'a>)> {
        let fields = self.fields(context, 0).map(|(cost, fields)| (cost, LineShape::Fields(fields)));
        fields.or_else(|| {
            [self.tagged(context), self.loose(context)].into_iter().flatten().min_by_key(|it| it.0)
        })
    }

    /// The first line that is not of this shape.
    pub fn stray_line(&self, shape: &LineShape) -> Option<usize> {
        let fits = |row: usize| match shape {
            LineShape::Fields(fields) => self.fits(fields, row),
            LineShape::Tagged(branches) => self
                .line(row)
                .tokens
                .first()
                .and_then(|tag| branches.get(tag))
                .is_some_and(|it| self.fits(it, row)),
            LineShape::Text => true,
        };
        self.rows.iter().copied().find(|&row| !fits(row))
    }

    /// The lines by their first token, if there are few of those and each could be a tag.
    pub fn by_tag(&self) -> Option<BTreeMap<&'a str, Self>> {
        let mut groups: BTreeMap<&str, Self> = BTreeMap::new();
        for &row in &self.rows {
            let is_tag = |tag: &&&str| !tag.contains('"') && (!is_number(tag) || tag.len() == 1);
            let tag = self.line(row).tokens.first().filter(is_tag)?;
            groups.entry(tag).or_insert_with(|| Self { rows: Vec::new(), ..*self }).rows.push(row);
            if groups.len() > MOST_TAGS {
                return None;
            }
        }
        (groups.len() > 1).then_some(groups)
    }

    pub fn lines(&self) -> impl Iterator<Item = &'a Line<'a>> + Clone {
        self.rows.iter().map(|&row| self.line(row))
    }

    pub fn number(&self, spot: TokenPosition, row: usize) -> Option<i128> {
        self.gathered.number(spot, self.gathered.blocks[self.step], row)
    }

    fn line(&self, row: usize) -> &'a Line<'a> {
        self.gathered.lines[self.step][row]
    }

    fn fits(&self, fields: &Fields, row: usize) -> bool {
        let Some(left) = self.line(row).tokens.len().checked_sub(fields.before + fields.after) else {
            return false;
        };
        match fields.array {
            None => left == 0,
            Some(Length::Of(formula)) => formula.value(|spot| self.number(spot, row)) == Some(left as i128),
            Some(Length::Fixed(length)) => left == length,
            Some(Length::Rest) => true,
        }
    }

    /// The first `tags` tokens are no counts.
    fn fields(&self, context: &Context, tags: usize) -> Option<(Cost, Fields)> {
        let widths = self.lines().map(|line| line.tokens.len());
        let narrowest = widths.clone().min()?;
        let widest = widths.max()?;
        let is_steady = narrowest == widest;
        let singles = Fields { before: widest, array: None, after: 0 };
        let mut best =
            (is_steady && widest >= context.needed.max(1)).then(|| (self.cost_of(&singles), singles));
        for before in context.needed.max(tags)..=narrowest.min(MOST_BEFORE) {
            let own = (tags..before).map(|token| TokenPosition { step: self.step, token });
            let mut spots: Vec<TokenPosition> = context.in_sight.iter().copied().chain(own).collect();
            spots.retain(|&spot| self.number(spot, self.rows[0]).is_some());
            for formula in Formula::all(&spots) {
                // What has been seen with only one length may well fit by chance.
                let doubt = if is_steady && !formula.is(ITSELF) { FIELD } else { 0 };
                let Some(fields) = self.with_array(before, formula) else { continue };
                let cost = self.cost_of(&fields) + context.cost_of(&formula, FIELD) + doubt;
                if best.is_none_or(|(least, _)| cost < least)
                    && self.stray_line(&LineShape::Fields(fields)).is_none()
                {
                    best = Some((cost, fields));
                }
            }
        }
        best
    }

    /// The fields around an array, as the first line would have them.
    fn with_array(&self, before: usize, formula: Formula<TokenPosition>) -> Option<Fields> {
        let row = self.rows[0];
        let length = usize::try_from(formula.value(|spot| self.number(spot, row))?).ok()?;
        let after = self.line(row).tokens.len().checked_sub(length.checked_add(before)?)?;
        (after <= MOST_AFTER).then_some(Fields { before, array: Some(Length::Of(formula)), after })
    }

    fn tagged(&self, context: &Context) -> Option<(Cost, LineShape<'a>)> {
        if context.needed > 0 || self.gathered.blocks[self.step].is_none() {
            return None;
        }
        let mut cost = 2 * FIELD;
        let mut branches = BTreeMap::new();
        for (tag, group) in self.by_tag()? {
            let (own_cost, fields) = group.fields(context, 1)?;
            cost += own_cost;
            branches.insert(tag, fields);
        }
        // Lines that only happen to start differently say nothing, unless a tag comes again or the tags count up.
        let counts_up = branches.keys().zip(branches.keys().skip(1)).all(|(tag, next)| {
            integer(tag).zip(integer(next)).map_or(!is_number(tag), |(tag, next)| tag + 1 == next)
        });
        (counts_up || self.rows.len() >= 2 * branches.len())
            .then_some((cost.min(LOOSE), LineShape::Tagged(branches)))
    }

    fn loose(&self, context: &Context) -> Option<(Cost, LineShape<'a>)> {
        let numeric = self.lines().filter(|line| line.is_numeric()).count();
        let is_text = 10 * numeric <= self.rows.len();
        if self.lines().any(Line::is_blank) || !(is_text || numeric == self.rows.len()) {
            return None;
        }
        if is_text && context.needed == 0 && self.lines().any(Line::has_odd_spacing) {
            return Some((LOOSE + FIELD, LineShape::Text));
        }
        let fields = Fields { before: context.needed, array: Some(Length::Rest), after: 0 };
        let after = usize::from(self.ends_in_a_terminator(context.needed));
        Some((LOOSE + self.cost_of(&fields), LineShape::Fields(Fields { after, ..fields })))
    }

    /// Whether the lines all end in a terminator, which is nowhere else after their first `before` tokens.
    fn ends_in_a_terminator(&self, before: usize) -> bool {
        let is_ended_by = |line: &Line, terminator: &&str| {
            let place = line.tokens.iter().skip(before).position(|token| token == terminator);
            place.is_some_and(|place| before + place + 1 == line.tokens.len())
        };
        self.rows.len() > 1 && TERMINATORS.iter().any(|it| self.lines().all(|line| is_ended_by(line, it)))
    }

    fn cost_of(&self, &Fields { before, array, after }: &Fields) -> Cost {
        let is_mixed = |tokens: &mut dyn Iterator<Item = &&str>| {
            let first = tokens.next().map(|token| is_number(token));
            tokens.map(|token| is_number(token)).any(|kind| Some(kind) != first)
        };
        let sampled = || self.lines().take(SAMPLED_LINES);
        let mixed_singles = (0..before.min(MOST_FIELDS))
            .filter(|&at| is_mixed(&mut sampled().filter_map(|line| line.tokens.get(at))))
            .count();
        let elements =
            |line: &'a Line<'a>| line.tokens.iter().rev().skip(after).rev().skip(before).take(SAMPLED_LINES);
        let mixed = mixed_singles + usize::from(is_mixed(&mut sampled().flat_map(elements)));
        (before + after).min(MOST_FIELDS) as Cost * FIELD
            + array.map_or(0, |_| ARRAY)
            + mixed as Cost * MIXTURE
    }
}
