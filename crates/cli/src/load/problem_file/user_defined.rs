//! What a problem file tells a report, beyond what a built-in problem has to tell.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dissent_engine::execution::Results;
use dissent_engine::oracle::Basis;
use dissent_engine::store::{Entry, fingerprint, hash};
use dissent_engine::verdict::Example;
use dissent_exec::{Program, Spec, as_seen_from_here, local_modules, online_judge};

use super::keys::{Placed, Settings};
use super::other_answers::{advise_a_checker, sign_of_several_answers};
use super::programs::ProgramRole;
use super::{Knowledge, ProblemFile, signed_sums};
use crate::load::beside::{brute_force_beside, is_same_file};
use crate::load::solvers::SolverOptions;
use crate::load::structure::UserSpace;
use crate::load::subject::{Guess, GuessSource, ProgramStatus, SlowReference, UserDefined};
use crate::load::unread::Unread;

const CORRECT_THE_FILE: &str = "state it in `input` and delete its entry in `unread`";
const CORRECT_THE_FLAGS: &str =
    "state it in --input; if the description keeps to it already, give --unread ''";

const KEEP_TO_THE_GENERATOR: &str =
    ". To try only the generator's inputs, give --input '', and delete the saved last.in";

impl<S: UserSpace> UserDefined for ProblemFile<S> {
    fn warm_statuses(&self) -> Vec<ProgramStatus> {
        let status = |(role, program): &(ProgramRole, Arc<Program>)| {
            Some(ProgramStatus {
                role: role.name(),
                program: self.placed(*role)?.spec.name.clone(),
                warm_status: program.warm_status()?,
            })
        };
        self.built_programs().into_iter().flatten().filter_map(status).collect()
    }

    fn read_dictionary(&self, solvers: &[&str]) {
        let is_run = self.solution_name().is_some_and(|name| solvers.contains(&name.as_str()));
        let own = self.settings.reference.iter().chain(self.settings.solution.iter().filter(|_| is_run));
        let own = own.flat_map(|Placed { spec, folder }| spec.sources(folder));
        let named = solvers.iter().flat_map(|name| Spec::named(name).sources(Path::new("")));
        self.space.take_dictionary(&Vec::from_iter(own.chain(named)));
    }

    fn fingerprint(&self, options: &SolverOptions) -> Option<String> {
        let Settings { tokens, checker_style, files, limits, .. } = &self.settings;
        let rules = format!(
            "{:?}",
            (&self.input, tokens, checker_style, files, options.limits(*limits), options.ignore_case)
        );
        let output = self.settings.output.as_ref().map_or("", |allowed| &allowed.text);
        let absolute = self.settings.absolute_tolerance.map_or(String::new(), |error| error.to_string());
        let several = if self.settings.several_answers == Some(true) { "several answers" } else { "" };
        let judge = online_judge().map_or("", |judge| judge.name);
        let rules = rules + &signed_sums(&self.space) + output + &absolute + several + judge;
        let commands = self
            .built_programs()?
            .iter()
            .filter(|(role, _)| *role != ProgramRole::Generator)
            .map(|(_, it)| it.command_line());
        let with_modules =
            |command: Vec<OsString>| fingerprint(&command) + &fingerprint(&local_modules(&command));
        Some(hash(&commands.map(with_modules).chain([rules]).collect::<String>()))
    }

    fn solution_name(&self) -> Option<String> {
        let Placed { spec: Spec { name, arguments }, folder } = self.settings.solution.as_ref()?;
        Some([&[as_seen_from_here(name, folder)], &arguments[..]].concat().join(" "))
    }

    fn warnings(&self) -> Vec<String> {
        let of_generator = self.generator.as_ref().and_then(|generator| generator.warning());
        self.warnings.iter().cloned().chain(of_generator).collect()
    }

    fn blind_spots(&self, solvers: &[&str]) -> Vec<String> {
        let Settings { reference, checker, interactor, samples, .. } = &self.settings;
        let Some(Placed { spec, folder }) = reference else {
            let lacks_its_answer = |path: &&PathBuf| matches!(Entry::on_disk(path).answer(), Ok(None));
            let unanswered = samples.iter().filter(|_| interactor.is_none()).filter(lacks_its_answer);
            let warning = |path: &PathBuf| {
                format!("{} has no answer beside it, in a file that ends in .ans or .out", path.display())
            };
            let left_out =
                solvers.first().and_then(|solver| brute_force_beside(Path::new(solver))).filter(|path| {
                    interactor.is_none() && !solvers.iter().any(|solver| Path::new(solver) == path)
                });
            let left_out = left_out
                .map(|path| format!("{0} was not used; for that, give --reference {0}", path.display()));
            return unanswered.map(warning).chain(left_out).collect();
        };
        let is_plain = checker.is_none() && spec.arguments.is_empty();
        let twins =
            solvers.iter().filter(|name| is_plain && is_same_file(Path::new(name), &folder.join(&spec.name)));
        twins.map(|name| format!("{name} is its own reference, so no wrong answer of its can show")).collect()
    }

    fn has_a_judge(&self) -> bool {
        self.settings.reference.is_some() || self.settings.interactor.is_some()
    }

    fn has_a_description_beside_its_generator(&self) -> bool {
        self.settings.description_beside_the_generator().is_some()
    }

    fn takes_a_reference(&self) -> bool {
        self.settings.interactor.is_none()
    }

    fn slow_reference(&self) -> Option<SlowReference> {
        let name = self.settings.reference.as_ref().filter(|_| self.reach.has_an_end())?.spec.name.clone();
        Some(SlowReference { name, largest_value: self.reach.largest_value() })
    }

    fn revise_judging(&self, results: &Results) -> bool {
        sign_of_several_answers(&self.settings, results)
            .is_some_and(|finding| self.comparisons.assume_several_answers(finding.as_example()))
    }

    fn annotate(&self, results: &mut Results, solvers: &[&str], options: &SolverOptions) {
        self.blame_the_descriptions_lines(results, options);
        self.explain_opened_files(results, options);
        self.doubt_an_overflowing_reference(results);
        if self.legality().generated == Basis::Incomplete {
            let reference = self.program_in_role(ProgramRole::Reference, options).ok().flatten();
            let remedy =
                if self.settings.is_unread_in_the_file { CORRECT_THE_FILE } else { CORRECT_THE_FLAGS };
            let of_a_generator =
                if self.settings.is_without_its_generator { KEEP_TO_THE_GENERATOR } else { "" };
            let remedy = &format!("{}, or {remedy}{of_a_generator}", self.how_to_check_a_rule());
            Unread { entries: &self.settings.unread, remedy }.weigh(results, reference, &self.space);
        }
        self.suspect_missed_rules(results);
        self.doubt_suspect_answers(results, solvers);
        advise_a_checker(&self.settings, results);
        self.comparisons.annotate(&self.settings, results);
    }

    fn try_any_text(
        &self,
        solver: &str,
        input: &str,
        answer: Option<&str>,
        options: &SolverOptions,
    ) -> Option<Result<(), Example>> {
        self.try_once(solver, input, answer, options)
    }

    fn guess(&self) -> Option<Guess> {
        let is_guessed = matches!(self.knowledge, Knowledge::Guessed);
        let Some(read) = self.settings.read.as_ref() else {
            return is_guessed
                .then(|| Guess { text: self.input.clone(), source: GuessSource::Examples("the samples") });
        };
        let source = GuessSource::Statement {
            file: read.statement.display().to_string(),
            flags: read.flags.clone(),
            unread: self.settings.unread.clone(),
        };
        Some(Guess {
            text: if self.settings.described_by().is_some() { self.input.clone() } else { String::new() },
            source,
        })
    }
}
