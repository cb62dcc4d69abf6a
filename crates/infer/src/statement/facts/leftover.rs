//! Whether what is left of a sentence, once its phrases are taken out, may still limit the input.
//!
//! A promise or a constraint has to be understood word for word. Any other sentence of the input section mostly explains,
//! so it is in doubt only for a word that limits are told with.

use std::ops::Range;
use std::sync::LazyLock;

use super::super::passages::Section;
use super::super::sentence::pattern::{Found, Outline, Phrase};

const PROMISE: &str = "(?:it (?:is |can be )?(?:also |further )?guaranteed|guaranteed (?:, )?that|we guarantee|(?:inputs?|tests) (?:is|are) such that|[.] in all (?:the )?tests|\
    (?:additional|extra) (?:constraints?|restrictions?) (?:on|for) (?:the )?input) ";
/// A story has other uses for these words, so they are a promise only in the input section.
const ASSUMPTION: &str = "(?:(?:may|can) (?:safely |also )?assume|(?:additional|extra) (?:constraints?|restrictions?)|guaranteed?|guarantees) ";
/// A sentence with this tells what follows from the limits, and adds nothing to them.
const CONSEQUENCE: &str = "(?:under|within|given|with) (?:(?:the|these|given|such|problem) )+(?:constraints|restrictions|conditions) ";
/// These words add nothing to a promise.
const FILLERS: &str = "(?:(?:~+|[.,;:()—]|[VLER]\\d+|{noun}|{cases}|it|is|are|be|will|that|the|this|these|a|an|all|each|every|any|both|also|and|for|in|of|on|to|\
    given|input|data|holds?|satisf(?:y|ies|ying|ied)|such|where|with|inclusive|here|following|conditions?|guaranteed|always|respectively|true|met|they|only|single|file|nth|one|has|have|there|as|well|too|described|other|does|do|graph|you|we|integral) )*\
    (?:$|so |therefore |hence |ie |that is |in other words |which means )";
/// These words limit an input wherever they stand.
const LIMITING: &str = "(?:distinct|unique|pairwise|sorted|(?:non-?)?(?:in|de)creasing|(?:non-?)?(?:a|de)scending|chronological|alphabetical|lexicographic(?:al|ally)?|\
    divisible|multiple of|power of (?:two|N\\d+)|coprime|palindrome|convex|clockwise|counter-?clockwise|collinear|coincide|symmetric|exceeds?|exceeding|always|never|\
    no two|no three|none of|exactly (?:once|twice|{count})|ensures?|(?:is|are) adjacent|at (?:most|least) (?:once|twice|one|two)|more than once|more than twice|randomly|random|\
    (?:is|are|forms?) (?:all |an? )?(?:valid|correct|different|even|odd|prime)|(?:is|are) (?:connected|equal) (?:[.,;]|and|to N\\d+)|there (?:is|are|will be|exists?) (?:no|at least|at most|exactly)|\
    (?:at most|at least|up to|(?:more|less|greater|longer|fewer) than) N\\d+|{does_not} {word}|\
    from (?:the )?(?:\\S+est|least) to (?:the )?(?:\\S+est|most)|(?:positions|coordinates|locations) (?:\\S+ )*?from (?:left to right|west to east|north to south)|\
    (?:two|three) different|(?:its|an) (?:ancestors?|descendants?)|V\\d+ (?:~+ )*— (?:{word} ){0,4}(?:empty|free) (?:cell|square)|\
    not all|other than|except|without|non-degenerate|{numeral}-digit|(?:even|odd) (?:numbers|integers|values|length)) ";
/// These words make an exception to a variable's limits.
const WIDENING: &str = "V\\d+ (?:(?:can|may|might) (?:also|instead)|is also allowed to) be ";
/// After one of these, a sentence tells what a value means or may be, and no longer what it has to be.
const EXPLAINING: &str =
    "(?:if|otherwise|when|whether|means|meaning|denot(?:es?|ing)|indicat(?:es?|ing)|can|may|might) ";
/// A sentence of the input section that has none of these neither tells of the format nor explains, so it asserts something.
const NO_ASSERTION: &str = "(?:~+|[VLEQR]\\d+|{count} {value}|lines?|follow(?:s|ed|ing)?|{cases}|inputs?|separated|descri{word}|represent\\S*|correspond\\S*|stands?|numbered|indexed|\
    nth|note|possible|acceptable|root|print|here|where|respectively|format|quer(?:y|ies)|integers?|(?:bi|un)direct\\S*|directed|two-way|one-way|[(:]) ";

/// The place in the outline from which each word has to be understood, if there is one.
pub fn start_of_a_promise(outline: &Outline, section: Section) -> Option<usize> {
    static PHRASES: LazyLock<[Phrase; 2]> = LazyLock::new(|| [PROMISE, ASSUMPTION].map(Phrase::new));
    let phrases = match section {
        Section::Constraints => return Some(0),
        Section::Input => &PHRASES[..],
        Section::Legend | Section::Output | Section::Notes => &PHRASES[..1],
    };
    phrases.iter().find_map(|phrase| outline.find(phrase)).map(|found| found.place.end - 1)
}

pub fn is_a_consequence(outline: &Outline) -> bool {
    static PHRASE: LazyLock<Phrase> = LazyLock::new(|| Phrase::new(CONSEQUENCE));
    outline.has(&PHRASE)
}

/// Whether a sentence outside the input section assumes something that sounds like a limit.
pub fn assumes_a_limit(outline: &Outline) -> bool {
    static PHRASE: LazyLock<Phrase> =
        LazyLock::new(|| Phrase::new(&format!("(?:may|can) assume (?:\\S+ )*?{LIMITING}")));
    outline.has(&PHRASE)
}

pub fn says_more(outline: &Outline, section: Section, promise: Option<usize>) -> bool {
    static PHRASES: LazyLock<[Phrase; 3]> =
        LazyLock::new(|| [LIMITING, EXPLAINING, WIDENING].map(Phrase::new));
    let [limiting, explaining, widening] = &*PHRASES;
    let end = outline.find(explaining).map(|found| found.place.start).into_iter().chain(promise).min();
    let may_limit = section == Section::Input || promise.is_none();
    let has_a_limiting_word =
        may_limit && outline.find_within(limiting, 0..end.map_or(outline.end(), |end| end + 1)).is_some();
    has_a_limiting_word
        || outline.has(widening)
        || promise.is_some_and(|start| !has_only_fillers(outline, start..outline.end()))
}

/// Whether a story says something like "All balls are different" or "every value occurs twice", which may limit the input or only tell things apart.
pub fn may_state_distinctness(outline: &Outline) -> bool {
    static PHRASE: LazyLock<Phrase> = LazyLock::new(|| {
        Phrase::new(
            "[.] all (?:{word} ){1,3}{is} {distinct} |no two (?:{word} ){0,4}?(?:the same|equal|coincide) |\
            (?:every|each|all) (?:(?:other|the) )?{value} (?:{word} ){0,3}?(?:occurs?|appears?) (?:exactly |at most )?(?:once|twice|{count} times) |\
            from N\\d+ to {number} in (?:some|random) order |{at_distinct_places}",
        )
    });
    outline.has(&PHRASE)
}

/// Whether a sentence has no sign of telling the format or explaining a value, as "The top left cell is free" has not.
pub fn is_a_bare_assertion(outline: &Outline) -> bool {
    static PHRASE: LazyLock<Phrase> = LazyLock::new(|| Phrase::new(&format!("{NO_ASSERTION}|{EXPLAINING}")));
    !outline.has(&PHRASE)
}

/// Whether a sentence ends as "If n > 50, then a_i <= 10" does.
pub fn ends_with_a_consequent(outline: &Outline) -> bool {
    static PHRASE: LazyLock<Phrase> = LazyLock::new(|| Phrase::new("(?:,|then) {relation} (?:[.] )?$"));
    outline.has(&PHRASE)
}

/// Whether the clause of a promise that a phrase stands in says nothing besides. Otherwise it may say the opposite.
pub fn is_a_whole_clause(outline: &Outline, found: &Found, promise: usize) -> bool {
    let clause = outline.clause_around(&found.place);
    has_only_fillers(outline, clause.start.max(promise.min(found.place.start))..clause.end)
}

fn has_only_fillers(outline: &Outline, place: Range<usize>) -> bool {
    static PHRASE: LazyLock<Phrase> = LazyLock::new(|| Phrase::new(FILLERS));
    let rest = outline.find_within(&PHRASE, place.clone());
    rest.is_some_and(|rest| outline.is_taken_out(place.start..rest.place.start))
}
