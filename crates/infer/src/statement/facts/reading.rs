//! Reads each sentence: its phrases, its relations, and whether anything is left that may limit the input.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::super::passages::{Passages, Section, SentenceId};
use super::super::sentence::pattern::{Outline, Phrase, Table};
use super::super::sentence::{Relation, Sentence};
use super::meaning::Meaning;
use super::phrases::{HARMLESS, OF_A_GRAPH, OF_A_LEGEND, PHRASES};
use super::{Certainty, Fact, GraphRule, Stated, Subject, leftover, relations};

/// All the facts, and the sentences that may say more about the input than those do.
pub fn of_a_statement(passages: &Passages) -> (Vec<Stated>, BTreeSet<SentenceId>) {
    // One edge less than there are vertices is a tree, if the samples agree, whatever words the story has for that.
    let mut stated =
        vec![Stated { fact: Fact::Graph(GraphRule::Tree), sentence: 0, certainty: Certainty::Hint }];
    let mut unread = BTreeSet::new();
    for (number, (section, sentence)) in passages.sentences.iter().enumerate() {
        let Reading { facts, is_unread } = reading_of(sentence, *section);
        let is_binding = facts.iter().any(|(_, certainty)| *certainty == Certainty::Binding);
        let is_garbled = is_binding && passages.lost.may_hide_a_power_in(&sentence.text);
        unread.extend((is_unread || is_garbled).then_some(number));
        stated.extend(facts.into_iter().map(|(fact, certainty)| Stated {
            fact,
            sentence: number,
            certainty,
        }));
    }
    (stated, unread)
}

/// The sentences that may state a rule without the words of a promise, as "The corners are always free" does. Where there
/// are queries, a story also tells when they are allowed, as in "A guest only leaves an occupied room".
pub fn possible_rules_in_the_story(
    passages: &Passages,
    has_query_forms: bool,
) -> impl Iterator<Item = SentenceId> {
    static PHRASES: LazyLock<[Phrase; 3]> = LazyLock::new(|| {
        ["(?:is|are) (?:always|never) ", "(?:only|never|always) ", "(?:you|your|answer|shown|proved|proven) "]
            .map(Phrase::new)
    });
    let [of_the_input, of_queries, of_the_task] = &*PHRASES;
    let limiting = if has_query_forms { of_queries } else { of_the_input };
    let may_be_a_rule = move |outline: Outline| outline.has(limiting) && !outline.has(of_the_task);
    passages
        .within(Section::Legend)
        .filter(move |(_, sentence)| may_be_a_rule(Outline::of(sentence)))
        .map(|(number, _)| number)
}

/// The sentences such as "An answer always exists" outside the input section. That is a promise about the input, unless it
/// is denied, asked, or said to follow from the limits.
pub fn promises_of_an_answer(passages: &Passages) -> impl Iterator<Item = SentenceId> {
    static PHRASES: LazyLock<[Phrase; 3]> = LazyLock::new(|| {
        [
            "(?:always exists?|exists? in (?:all|every|each)|there (?:is always|always is|will always be) (?:an?|at least)|(?:is|will) always (?:be )?(?:possible|solvable|reachable)) ",
            "(?:show|shown|prove|proved|proven|proof|easy to see) ",
            "(?:not|{does_not}|whether|if) ",
        ]
        .map(Phrase::new)
    });
    let [exists, is_proved, denial_or_question] = &*PHRASES;
    let is_a_promise = move |outline: Outline| {
        let start_of = |phrase| outline.find(phrase).map(|found| found.place.start);
        start_of(exists).is_some_and(|start| start_of(denial_or_question).is_none_or(|other| start < other))
            && !outline.has(is_proved)
            && !leftover::is_a_consequence(&outline)
    };
    [Section::Legend, Section::Output, Section::Notes]
        .into_iter()
        .flat_map(|section| passages.within(section))
        .filter(move |(_, sentence)| is_a_promise(Outline::of(sentence)))
        .map(|(number, _)| number)
}

/// What one sentence says.
#[derive(Default)]
struct Reading {
    facts: Vec<(Fact, Certainty)>,
    /// Whether it may say more about the input than the facts do.
    is_unread: bool,
}

/// What follows one of these holds only in some inputs.
const CONDITION: &str = "(?:if|when|whenever|unless|otherwise|whether|means|so that|such that) ";

fn reading_of(sentence: &Sentence, section: Section) -> Reading {
    static CONDITIONAL: LazyLock<Phrase> = LazyLock::new(|| Phrase::new(CONDITION));
    let mut outline = Outline::of(sentence);
    let promise = leftover::start_of_a_promise(&outline, section);
    let is_about_the_input =
        promise.is_some() || section == Section::Input || leftover::assumes_a_limit(&outline);
    let mut reading = Reading::default();
    if leftover::is_a_consequence(&outline) {
        return reading;
    }
    if is_about_the_input {
        reading.add_of_the_input(sentence, &mut outline, promise, &CONDITIONAL);
        let has_brackets = sentence.relations().next().is_some();
        let only_asserts = promise.is_none() && !has_brackets && leftover::is_a_bare_assertion(&outline);
        reading.is_unread |= only_asserts || leftover::says_more(&outline, section, promise);
    } else if section == Section::Legend && !outline.has(&CONDITIONAL) {
        reading.add_of_a_legend(sentence, &mut outline);
    }
    reading
}

impl Reading {
    fn add_of_the_input(
        &mut self,
        sentence: &Sentence,
        outline: &mut Outline,
        promise: Option<usize>,
        conditional: &Phrase,
    ) {
        static TABLE: LazyLock<Table<Meaning>> =
            LazyLock::new(|| Table::new(&[HARMLESS, OF_A_GRAPH, PHRASES].concat()));
        let phrases = outline.take_out(&TABLE);
        let condition = outline
            .find(conditional)
            .map(|found| found.place.start)
            .filter(|&start| promise.is_none_or(|promise| promise <= start));
        let is_of_some_elements = sentence.relations().any(Relation::picks_some_elements);
        for (meaning, found) in phrases {
            let is_conditional = condition.is_some_and(|start| start < found.place.start)
                || (is_of_some_elements && matches!(meaning, Meaning::Either));
            let is_whole = promise.is_none_or(|start| leftover::is_a_whole_clause(outline, &found, start));
            let facts =
                meaning.facts(&found, outline, self.latest_subject()).filter(|_| is_whole && !is_conditional);
            let is_tentative = promise.is_none() && (is_conditional || meaning.is_tentative());
            self.add(facts, if is_tentative { Certainty::Tentative } else { Certainty::Binding });
        }
        let in_the_text = Vec::from_iter(
            outline.relations().into_iter().filter(|it| promise.is_some() || !it.is_an_equation()),
        );
        if condition.is_none() {
            in_the_text
                .iter()
                .for_each(|relation| self.add(relations::facts_of(relation), Certainty::Binding));
        } else {
            self.is_unread |= !in_the_text.is_empty() && leftover::ends_with_a_consequent(outline);
        }
        for relation in sentence.relations() {
            // An input may have a field called `i`.
            if relation.is_of_indexes() {
                self.add(relations::facts_of(relation), Certainty::Hint);
            } else if relation.is_bracketed {
                self.add(relations::facts_of(relation), Certainty::Binding);
            }
        }
        self.set_scope_of_totals(sentence);
    }

    fn add_of_a_legend(&mut self, sentence: &Sentence, outline: &mut Outline) {
        static TABLE: LazyLock<Table<Meaning>> =
            LazyLock::new(|| Table::new(&[OF_A_GRAPH, OF_A_LEGEND].concat()));
        for (meaning, found) in outline.take_out(&TABLE) {
            self.add(meaning.facts(&found, outline, None), Certainty::Hint);
        }
        self.is_unread |= leftover::may_state_distinctness(outline);
        for relation in sentence.relations().filter(|it| it.is_bracketed && !it.is_an_equation()) {
            self.add(relations::facts_of(relation), Certainty::Hint);
        }
    }

    /// The words that make a sum one over all the cases may stand anywhere in its sentence.
    fn set_scope_of_totals(&mut self, sentence: &Sentence) {
        static ALL_CASES: LazyLock<Phrase> =
            LazyLock::new(|| Phrase::new(r"all (?:\S+ ){0,3}?{cases} |(?:the|one|each|entire) input "));
        for (fact, _) in &mut self.facts {
            if let Fact::Total { is_over_cases, .. } = fact {
                *is_over_cases = Outline::of(sentence).has(&ALL_CASES);
            }
        }
    }

    fn add(&mut self, facts: Option<Vec<Fact>>, certainty: Certainty) {
        self.is_unread |= facts.is_none() && certainty == Certainty::Binding;
        self.facts.extend(facts.into_iter().flatten().map(|fact| (fact, certainty)));
    }

    fn latest_subject(&self) -> Option<&Subject> {
        if let Some((Fact::Property(subject, _), _)) = self.facts.last() { Some(subject) } else { None }
    }
}
