//! Queries of several types, whose forms a statement lists as `1 i x` and `2 l r`.

use std::collections::BTreeMap;

use super::super::passages::{Passages, Section, SentenceId};
use super::super::sentence::{Part, Term, parts_of_a_line};
use super::{Field, Line};

/// What may stand around a form, or before it in a list.
const DECORATIONS: [char; 9] = [' ', '"', '`', '\'', '$', '•', '*', '“', '”'];
/// What ends a form, and begins its limits or its meaning.
const ENDS: [char; 8] = ['(', '—', '–', ',', '.', '"', '`', '”'];
/// A longer word, or one of these, is no name of a field.
const LONGEST_NAME: usize = 3;
const SHORT_WORDS: [&str; 8] = ["and", "or", "to", "if", "is", "for", "the", "of"];

type Form = (String, Vec<Field>);

/// The lines that were `told`, with one of their repeats as the queries that end them. The last repeat comes first.
pub fn proposals(passages: &Passages, told: &[Line<Field>]) -> Vec<Vec<Line<Field>>> {
    let forms = forms_in(passages);
    if forms.len() < 2 || forms.iter().all(|(_, fields)| fields.is_empty()) {
        return Vec::new();
    }
    ending_in(told, &[Line::OneOf(forms)])
}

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
            // Limits that stand elsewhere are for the fields of that name in every form.
            let place = sentence.relations().next().map(|_| number);
            sentence.text.split([';', ':']).map(move |clause| (clause, place))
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

fn form_of(clause: &str, sentence: Option<SentenceId>) -> Option<Form> {
    let clause = clause.trim_start_matches(DECORATIONS);
    let mut words =
        clause.split(ENDS).next()?.split(" - ").next()?.split([' ', '$']).filter(|it| !it.is_empty());
    let tag = words.next().filter(|tag| is_a_tag(tag))?;
    let field = |word: &str| match &parts_of_a_line(word)[..] {
        [Part::Term(Term::Variable(variable))]
            if variable.name.len() <= LONGEST_NAME && !SHORT_WORDS.contains(&word) =>
        {
            Some(Field { stem: variable.name.clone(), sentence, ..Field::default() })
        }
        _ => None,
    };
    Some((tag.to_owned(), words.map(field).collect::<Option<_>>()?))
}

fn is_a_tag(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0'..=b'9' | b'+' | b'-' | b'?' | b'!'])
}
