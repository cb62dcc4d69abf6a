//! A statement's sections as one list of sentences, and its format blocks.

use super::sentence::{Part, Sentence, Term, pasted, sentences_of};
use super::text::{Markup, Paragraph, Sections};

/// The number of a sentence in [`Passages::sentences`].
pub type SentenceId = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Legend,
    Constraints,
    Input,
    Output,
    Notes,
}

#[derive(Default)]
pub struct Passages {
    pub sentences: Vec<(Section, Sentence)>,
    /// The blocks that show the input's format, each as its lines.
    pub blocks: Vec<Vec<String>>,
    /// What the text seems to have lost, and was put back.
    pub lost: pasted::Lost,
    /// What the input section and the constraints quote, each text once. That is likely to be all that a string can hold.
    pub quotations: Vec<String>,
}

impl Passages {
    pub fn of(sections: &Sections, markup: Markup) -> Self {
        let about_input = sections.constraints.iter().chain(sections.input.iter().map(|it| &it.text));
        let may_be_pasted = matches!(markup, Markup::Plain | Markup::Markdown);
        let lost = if may_be_pasted { pasted::Lost::in_all(about_input) } else { pasted::Lost::default() };
        let mut passages = Self { lost, ..Self::default() };
        sections.legend.iter().for_each(|text| passages.add(Section::Legend, text));
        sections.constraints.iter().for_each(|text| passages.add(Section::Constraints, text));
        for run in sections.input.chunk_by(|a, b| is_a_format_line(a) && is_a_format_line(b)) {
            if run[0].is_preformatted || is_a_format_line(&run[0]) {
                let lines = run.iter().flat_map(|it| it.text.lines()).filter(|line| !line.trim().is_empty());
                passages.blocks.push(lines.map(|line| lost.restored_in(line)).collect());
            } else {
                passages.add(Section::Input, &run[0].text);
            }
        }
        sections.output.iter().for_each(|text| passages.add(Section::Output, text));
        sections.notes.iter().for_each(|text| passages.add(Section::Notes, text));
        passages.quotations = passages.find_quotations();
        passages
    }

    pub fn within(&self, section: Section) -> impl Iterator<Item = (SentenceId, &Sentence)> {
        let numbered = self.sentences.iter().enumerate();
        numbered
            .filter(move |(_, (own, _))| *own == section)
            .map(|(number, (_, sentence))| (number, sentence))
    }

    fn find_quotations(&self) -> Vec<String> {
        let mut quoted = Vec::new();
        for (_, sentence) in self.within(Section::Constraints).chain(self.within(Section::Input)) {
            for part in &sentence.parts {
                if let Part::Term(Term::Quoted(text)) = part
                    && !quoted.contains(text)
                {
                    quoted.push(text.clone());
                }
            }
        }
        quoted
    }

    fn add(&mut self, section: Section, paragraph: &str) {
        let sentences = sentences_of(&self.lost.restored_in(paragraph));
        self.sentences.extend(sentences.into_iter().map(|sentence| (section, sentence)));
    }
}

/// Without markup, a format block is known by its lines, which have nothing but variables and dots.
fn is_a_format_line(paragraph: &Paragraph) -> bool {
    let is_of_a_format = |part: &Part| match part {
        Part::Word(word) => word.chars().count() == 2,
        Part::Term(term) => !matches!(term, Term::Quoted(_)),
        part => matches!(part, Part::Mark(":" | ".")),
    };
    let has_only_those = |sentence: &Sentence| sentence.parts.iter().all(is_of_a_format);
    !paragraph.is_preformatted && sentences_of(&paragraph.text).iter().all(has_only_those)
}
