//! The ways in which a size or a bound follows from earlier numbers.

/// The cost of a guess about the structure. A plain field costs ten.
pub type Cost = u32;

pub struct Form {
    /// The formula, in terms of `A` and `B`.
    pattern: &'static str,
    /// The cost, which is higher for forms that are rarer in statements.
    pub cost: Cost,
    apply: fn(i128, i128) -> Option<i128>,
}

pub const ITSELF: &Form = &Form { pattern: "A", cost: 0, apply: |a, _| Some(a) };
pub const ONE_LESS: &Form = &Form { pattern: "A-1", cost: 6, apply: |a, _| Some(a - 1) };
pub const ONE_MORE: &Form = &Form { pattern: "A+1", cost: 12, apply: |a, _| Some(a + 1) };
pub const PRODUCT: &Form = &Form { pattern: "A*B", cost: 14, apply: i128::checked_mul };

const OF_ONE: [&Form; 11] = [
    ITSELF,
    ONE_LESS,
    &Form { pattern: "2*A", cost: 10, apply: |a, _| Some(2 * a) },
    ONE_MORE,
    &Form { pattern: "A*A", cost: 14, apply: i128::checked_mul },
    &Form { pattern: "2*A-1", cost: 18, apply: |a, _| Some(2 * a - 1) },
    &Form { pattern: "2*A+1", cost: 20, apply: |a, _| Some(2 * a + 1) },
    &Form { pattern: "3*A", cost: 20, apply: |a, _| Some(3 * a) },
    &Form { pattern: "4*A", cost: 20, apply: |a, _| Some(4 * a) },
    &Form { pattern: "2^A", cost: 20, apply: |a, _| 2i128.checked_pow(a.try_into().ok()?) },
    &Form { pattern: "2^A-1", cost: 22, apply: |a, _| Some(2i128.checked_pow(a.try_into().ok()?)? - 1) },
];
const OF_TWO: [&Form; 4] = [
    PRODUCT,
    &Form { pattern: "A+B", cost: 16, apply: |a, b| Some(a + b) },
    &Form { pattern: "A-B", cost: 20, apply: |a, b| Some(a - b) },
    &Form { pattern: "A-B+1", cost: 24, apply: |a, b| Some(a - b + 1) },
];
/// Pairs are made among only this many of the latest numbers.
const MOST_PAIRED: usize = 5;

/// `N` says where a number is. A form of one number has it twice.
#[derive(Clone, Copy)]
pub struct Formula<N> {
    pub form: &'static Form,
    pub terms: [N; 2],
}

impl<N: Copy> Formula<N> {
    pub fn new(form: &'static Form, number: N) -> Self {
        Self { form, terms: [number; 2] }
    }

    /// All the formulas. The simplest come first, and among those the ones of earlier numbers.
    pub fn all(numbers: &[N]) -> Vec<Self> {
        let mut all = Vec::new();
        for form in OF_ONE {
            all.extend(numbers.iter().map(|&number| Self::new(form, number)));
        }
        let paired = &numbers[numbers.len().saturating_sub(MOST_PAIRED)..];
        for form in OF_TWO {
            for (at, &a) in paired.iter().enumerate() {
                all.extend(paired[at + 1..].iter().map(|&b| Self { form, terms: [a, b] }));
            }
        }
        all
    }

    pub fn is(&self, form: &Form) -> bool {
        self.form.pattern == form.pattern
    }

    #[inline]
    pub fn value(&self, number: impl Fn(N) -> Option<i128>) -> Option<i128> {
        (self.form.apply)(number(self.terms[0])?, number(self.terms[1])?)
    }

    pub fn map<M>(self, place: impl Fn(N) -> M) -> Formula<M> {
        Formula { form: self.form, terms: self.terms.map(place) }
    }

    /// Names are in lower case, so none is taken for a placeholder.
    pub fn written(&self, name: impl Fn(N) -> String) -> String {
        self.form.pattern.replace('A', &name(self.terms[0])).replace('B', &name(self.terms[1]))
    }
}
