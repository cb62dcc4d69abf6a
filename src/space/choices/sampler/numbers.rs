//! What the numbers of one case are like. Each range in it gets a style, so that an operation, a key and
//! a length need not all be small together.

use crate::space::choices::Domain;
use crate::space::dice::Dice;

/// A choice among fewer options than this is left fair: it may be what ends a recursion.
const FEWEST_TO_BEND: u64 = 7;
const ALPHABETS: [u64; 10] = [2, 2, 3, 3, 4, 6, 10, 16, 100, 1000];
/// How many earlier numbers can come again.
const MEMORY: usize = 16;

#[derive(Clone, Copy)]
enum Style {
    Uniform,
    /// The plainest few values.
    Small(u64),
    /// The same, with none below the plainest.
    Natural(u64),
    /// Any number of bits is as likely as any other.
    AnyWidth,
    /// The ends of the range, and powers of two.
    Edges,
    /// Each a little above the one before.
    Rising,
    /// Another of these for each number.
    Mixed,
}

pub struct Numbers {
    salt: u64,
    /// Whether all ranges have the same style.
    is_alike: bool,
    /// So many in eight numbers repeat an earlier one.
    echoes: usize,
    /// If not 0, the one that they repeat is this far back.
    period: usize,
    count: usize,
    /// The latest numbers, each with the last rank of its range.
    recent: [(u64, i128); MEMORY],
    /// That of the latest range.
    style: (u64, Style),
}

impl Numbers {
    pub fn new(dice: &mut Dice) -> Self {
        let (echoes, period) = match dice.below(8) {
            0..4 => (0, 0),
            4 => (1, 0),
            5 | 6 => (4, 0),
            _ => (7, 1 + dice.below(4)),
        };
        let (salt, is_alike) = (dice.word(), dice.one_in(2));
        Self {
            salt,
            is_alike,
            echoes,
            period,
            count: 0,
            recent: [(0, 0); MEMORY],
            style: (0, Style::Uniform),
        }
    }

    #[inline]
    pub fn next(&mut self, dice: &mut Dice, domain: Domain) -> i128 {
        let width = domain.last_rank();
        if width < FEWEST_TO_BEND {
            return uniform(dice, domain);
        }
        let echo = if self.echoes > 0 && dice.below(8) < self.echoes { self.echo(dice, width) } else { None };
        let value = domain.nearest(echo.unwrap_or_else(|| {
            let style = self.style_of(width);
            self.fresh(dice, domain, style)
        }));
        self.recent[self.count % MEMORY] = (width, value);
        self.count += 1;
        value
    }

    #[inline]
    fn style_of(&mut self, width: u64) -> Style {
        if self.style.0 != width {
            self.style =
                (width, Style::any(&mut Dice::new(self.salt, if self.is_alike { 0 } else { width })));
        }
        self.style.1
    }

    #[inline]
    fn fresh(&self, dice: &mut Dice, domain: Domain, style: Style) -> i128 {
        let (plainest, width) = (domain.plainest(), domain.last_rank());
        match style {
            Style::Uniform => uniform(dice, domain),
            Style::Small(count) => domain.value(dice.up_to(width.min(count))),
            Style::Natural(count) if plainest < domain.high => uniform(
                dice,
                Domain { low: plainest, high: domain.nearest(plainest + i128::from(count) - 1) },
            ),
            Style::Natural(_) | Style::AnyWidth => {
                let most = width >> dice.below(width.ilog2() as usize + 1);
                domain.value(dice.up_to(most))
            }
            Style::Edges => edge(dice, domain),
            Style::Rising => self.earlier(width, 1).unwrap_or(plainest) + dice.below(4) as i128,
            Style::Mixed => {
                let style = Style::any(dice);
                self.fresh(dice, domain, style)
            }
        }
    }

    /// An earlier number, or one next to it.
    fn echo(&self, dice: &mut Dice, width: u64) -> Option<i128> {
        if self.period > 0 {
            return self.earlier(width, self.period);
        }
        let (_, earlier) = self.recent[dice.below(self.count.min(MEMORY))];
        let step = dice.pick(&[0, 0, 0, 0, 0, 0, 1, -1]);
        (self.count > 0).then_some(earlier + step)
    }

    /// The number that is `steps` back among those from an equally wide range.
    fn earlier(&self, width: u64, steps: usize) -> Option<i128> {
        let latest_first = (1..=self.count.min(MEMORY)).map(|back| self.recent[(self.count - back) % MEMORY]);
        latest_first.filter(|&(its_width, _)| its_width == width).nth(steps - 1).map(|(_, value)| value)
    }
}

impl Style {
    fn any(dice: &mut Dice) -> Self {
        match dice.below(16) {
            0..3 => Self::Uniform,
            3..6 => Self::Small(dice.pick(&ALPHABETS)),
            6..10 => Self::Natural(dice.pick(&ALPHABETS)),
            10 | 11 => Self::AnyWidth,
            12 => Self::Edges,
            13 => Self::Rising,
            _ => Self::Mixed,
        }
    }
}

#[inline]
fn uniform(dice: &mut Dice, domain: Domain) -> i128 {
    domain.low + i128::from(dice.up_to(domain.last_rank()))
}

fn edge(dice: &mut Dice, domain: Domain) -> i128 {
    let power = 1 << dice.below(domain.last_rank().ilog2() as usize + 1);
    let sign = if domain.low < 0 { dice.pick(&[1, -1]) } else { 1 };
    let edge = dice.pick(&[domain.low, domain.high, domain.high, domain.plainest(), sign * power]);
    edge + dice.pick(&[0, 0, 1, -1])
}
