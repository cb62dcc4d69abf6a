//! Queries of several types, whose forms a statement lists as `1 i x` and `2 l r`.

use std::collections::BTreeMap;

use super::super::passages::{Passages, Section, SentenceId};
use super::super::sentence::{Part, Relation, Sentence, Term, Variable, parts_of_a_line};
use super::{Field, Layout, Line};

/// What may stand around a form, or before it in a list.
const DECORATIONS: [char; 9] = [' ', '"', '`', '\'', '$', '•', '*', '“', '”'];
/// What ends a form, and begins its limits or its meaning.
const ENDS: [char; 8] = ['(', '—', '–', ',', '.', '"', '`', '”'];
/// A longer word, or one of these, is no name of a field.
const LONGEST_NAME: usize = 3;
const SHORT_WORDS: [&str; 8] = ["and", "or", "to", "if", "is", "for", "the", "of"];

type Form = (String, Vec<Field>);

/// A layout in which one repeat of `told` holds the queries, and whether the samples have a query of each form. If they
/// do not, one may be misread. `fitted` tries some lines on the samples.
pub fn layout(
    passages: &Passages,
    told: &[Line<Field>],
    fitted: impl Fn(&[Line<Field>]) -> Option<Layout>,
) -> Option<(Layout, bool)> {
    let with = |forms: &[Form]| {
        let are_several = forms.len() > 1 && forms.iter().any(|(_, fields)| !fields.is_empty());
        ending_in(told, &[Line::OneOf(forms.to_vec())])
            .iter()
            .filter(|_| are_several)
            .find_map(|lines| fitted(lines))
    };
    let mut forms = forms_in(passages);
    let listed = forms.len();
    // A lone digit is more often a number in the text than a query, so it stays only if the samples need it.
    for at in (0..listed).rev() {
        let others = [&forms[..at], &forms[at + 1..]].concat();
        if forms[at].1.is_empty() && with(&others).is_some() {
            forms = others;
        }
    }
    let layout = with(&forms)?;
    let are_all_shown =
        forms.len() == listed && layout.columns.iter().all(|column| !column.tokens.is_empty());
    Some((layout, are_all_shown))
}

/// The lines up to each of their repeats, with the `query` as its row. The last repeat comes first.
fn ending_in(lines: &[Line<Field>], query: &[Line<Field>]) -> Vec<Vec<Line<Field>>> {
    let mut proposals = Vec::new();
    for (at, line) in lines.iter().enumerate().rev() {
        let Line::Repeat(extent, rows) = line else { continue };
        for rows in ending_in(rows, query).into_iter().chain([query.to_vec()]) {
            proposals.push([&lines[..at], &[Line::Repeat(extent.clone(), rows)]].concat());
        }
    }
    proposals
}

/// The form of each type. The input section's outranks the story's, which often has the only list.
fn forms_in(passages: &Passages) -> Vec<Form> {
    let clauses_of = |section| {
        passages.within(section).flat_map(|(number, sentence)| {
            sentence.text.split([';', ':']).map(move |clause| (clause, Some((number, sentence))))
        })
    };
    let of_blocks = passages.blocks.iter().flatten().map(|line| (line.as_str(), None));
    let clauses = clauses_of(Section::Legend).chain(of_blocks).chain(clauses_of(Section::Input));
    let mut forms = BTreeMap::new();
    for (tag, fields) in clauses.filter_map(|(clause, place)| form_of(clause, place)) {
        // A bare tag may be only the number of an item in a list.
        if !fields.is_empty() || !forms.contains_key(&tag) {
            forms.insert(tag, fields);
        }
    }
    Vec::from_iter(forms)
}

fn form_of(clause: &str, place: Option<(SentenceId, &Sentence)>) -> Option<Form> {
    let clause = clause.trim_start_matches(DECORATIONS);
    let mut words =
        clause.split(ENDS).next()?.split(" - ").next()?.split([' ', '$']).filter(|it| !it.is_empty());
    let tag = words.next().filter(|tag| is_a_tag(tag))?;
    let field = |word: &str| match &parts_of_a_line(word)[..] {
        [Part::Term(Term::Variable(variable))]
            if variable.name.len() <= LONGEST_NAME && !SHORT_WORDS.contains(&word) =>
        {
            // A field that its own sentence does not limit shares the limits that stand elsewhere with its namesakes.
            let sentence = place.filter(|(_, sentence)| limits(sentence, variable)).map(|(number, _)| number);
            Some(Field { sentence, ..Field::named(variable) })
        }
        _ => None,
    };
    Some((tag.to_owned(), words.map(field).collect::<Option<_>>()?))
}

fn limits(sentence: &Sentence, variable: &Variable) -> bool {
    sentence
        .relations()
        .flat_map(Relation::terms)
        .flat_map(Term::variables)
        .any(|it| it.name == variable.name)
}

fn is_a_tag(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9' | b'+' | b'-' | b'?' | b'!'])
}
