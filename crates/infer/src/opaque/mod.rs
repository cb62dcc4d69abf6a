//! Inputs that nothing describes. Each is a whole text from the user's generator, and has no parts
//! but those that shrinking guesses at.

mod edits;
mod study;

use std::convert::Infallible;
use std::sync::Arc;

pub use edits::Edits;

use dissent_engine::space::{
    Capabilities, Choices, EMPTY_INPUT, FileFormat, GeneratorKind, Inference, Layout, Script, SeenRanges,
    Shrinker, Space, TINY_SIZE, TINY_VALUE, Values, Weight, printed_cases,
};
use dissent_engine::text::{Place, ReadError, Reader, tokens};
use dissent_engine::work::FatalError;
use dissent_format::Described;

use self::study::Study;

pub struct Opaque {
    script: Arc<dyn Script>,
    study: Study,
    /// The inputs that the problem's statement allows, which shrinking keeps to.
    stated: Option<Described>,
}

impl Opaque {
    pub fn new(script: Arc<dyn Script>) -> Self {
        Self { script, study: Study::default(), stated: None }
    }

    pub fn shrinking_within(self, stated: Option<Described>) -> Self {
        Self { stated, ..self }
    }

    /// The description that fits what the generator prints. `Err` says why none does.
    pub fn study(&self) -> Result<String, String> {
        self.study.of_outputs(&*self.script)
    }
}

impl Space for Opaque {
    type Case = String;
    /// Only programs answer, so there is no type of answer.
    type Answer = Infallible;
    type Argument = ();

    /// The generator takes no size.
    fn max_size(&self) -> usize {
        1
    }

    fn size(&self, text: &String) -> usize {
        tokens(text).count()
    }

    fn generate_into(
        &self,
        choices: &mut Choices,
        _size: usize,
        cases: &mut Vec<String>,
    ) -> Result<(), FatalError> {
        cases.extend(printed_cases(&*self.script, self, choices)?);
        Ok(())
    }

    fn generator(&self) -> GeneratorKind<'_> {
        GeneratorKind::Program(&*self.script)
    }

    /// A user's file, with its line ends made plain and without blank lines at its start.
    fn read(&self, reader: &mut Reader) -> Result<String, ReadError> {
        let mut text = unless_blank(reader.rest()?)?;
        let indent = &text[..text.len() - text.trim_start().len()];
        text.drain(..indent.rfind('\n').map_or(0, |end| end + 1));
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Ok(text)
    }

    fn write(&self, whole: &String, text: &mut String) {
        text.push_str(whole);
    }

    fn layout(&self) -> Layout {
        Layout::Single
    }

    fn weight(&self, text: &String) -> Weight {
        vec![self.size(text) as u128, text.len() as u128]
    }

    fn shrink(&self, shrinker: &mut Shrinker<String>) {
        self.study.shrink(&*self.script, shrinker, self.stated.as_ref());
    }

    fn capabilities(&self) -> Capabilities<'_, String> {
        Capabilities {
            file_format: Some(self),
            values: Some(self),
            inference: Some(self),
            seen_ranges: Some(self),
            ..Capabilities::NONE
        }
    }
}

impl FileFormat<String> for Opaque {
    fn keeps_white_space(&self) -> bool {
        true
    }

    fn read_verbatim(&self, text: String) -> Result<Vec<String>, ReadError> {
        Ok(vec![unless_blank(text)?])
    }

    fn verbatim<'c>(&self, cases: &'c [String]) -> Option<&'c str> {
        if let [whole] = cases { Some(whole) } else { None }
    }
}

impl Values<String> for Opaque {
    /// A digit is a little over three bits.
    fn magnitude(&self, text: &String) -> u32 {
        3 * tokens(text).map(str::len).max().unwrap_or(0).min(1000) as u32
    }

    fn is_tiny(&self, text: &String) -> bool {
        self.size(text) <= TINY_SIZE && self.magnitude(text) <= TINY_VALUE.ilog2() + 1
    }
}

impl Inference for Opaque {
    fn guessed_description(&self) -> Option<Result<String, String>> {
        self.study.description()
    }
}

impl SeenRanges<String> for Opaque {
    fn beyond(&self, input: &str) -> Option<String> {
        self.study.beyond_outputs(&*self.script, input)
    }
}

fn unless_blank(text: String) -> Result<String, ReadError> {
    if text.trim().is_empty() { Err(ReadError::at(Place::START, EMPTY_INPUT)) } else { Ok(text) }
}
