//! The flags that are passed on to the compilers of C and C++.

use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use super::headings::RUNNING;

#[derive(Args, Clone, Default)]
pub struct Compiling {
    /// Define a macro in every C and C++ program
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = NonEmptyStringValueParser::new(), help_heading = RUNNING)]
    definitions: Vec<String>,
    /// Look for their headers in this folder too
    #[arg(short = 'I', value_name = "DIR", value_parser = NonEmptyStringValueParser::new(), help_heading = RUNNING)]
    include_folders: Vec<String>,
}

impl Compiling {
    /// The flags as a compiler takes them, which is also how this command does.
    pub fn flags(&self) -> Vec<String> {
        let definitions = self.definitions.iter().map(|definition| format!("-D{definition}"));
        definitions.chain(self.include_folders.iter().map(|folder| format!("-I{folder}"))).collect()
    }
}
