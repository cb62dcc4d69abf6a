//! Findings that would make good tests, and adding them to the package.

use std::path::Path;

use dissent_engine::execution::{Finding, Results};
use dissent_engine::store::Corpus;
use dissent_packages::{SubmissionResults, add_test};

use super::OpenPackage;

/// The folder in the corpus for tests that are to be given to Polygon.
const FOR_UPLOAD: &str = "upload";
const UNVALIDATED: &str = "no validator has seen the new tests; hold them against the statement";

impl OpenPackage {
    /// Notes on each finding against a wrong submission whether it would make a test, and writes the test if `corpus`
    /// is given.
    pub fn offer_tests(
        &self,
        submission_results: &SubmissionResults,
        results: &mut Results,
        writing: Option<&Corpus>,
    ) {
        for finding in results
            .findings
            .iter_mut()
            .filter(|it| it.failure.is_solver_failure() && !submission_results.has_voter(&it.solver))
        {
            let claim = self.submission(&finding.solver).claim;
            let remark = match writing {
                _ if !claim.is_right() && !claim.required_kinds().contains(&finding.failure.kind) => {
                    format!("it is filed as {}, and no input has made it fail so", claim.name)
                }
                // Nobody has said that the submission is wrong, and only one other contradicts it.
                _ if claim.is_right()
                    && submission_results.voters().count() < 2
                    && self.package.interactor.is_none() =>
                {
                    continue;
                }
                None => "the stored tests let it through; --write-tests adds this one".to_owned(),
                Some(corpus) => {
                    match self.write_test(submission_results, finding, &corpus.folder.join(FOR_UPLOAD)) {
                        Ok(path) => {
                            results.warnings.extend(finding.is_legality_guessed.then(|| UNVALIDATED.into()));
                            format!("this test is now {path}")
                        }
                        Err(why) => {
                            results.errors.push(
                                format!("the test against {} is not written: {why}", finding.solver).into(),
                            );
                            continue;
                        }
                    }
                }
            };
            finding.add_remark(remark);
        }
        results.warnings.dedup();
    }

    fn write_test(
        &self,
        submission_results: &SubmissionResults,
        finding: &Finding,
        for_upload: &Path,
    ) -> Result<String, String> {
        let needs_no_answer = self.package.interactor.is_some();
        let answer = finding.failure.expected.as_deref().or(needs_no_answer.then_some(""));
        let answer = answer.ok_or("no accepted submission answers it")?;
        let path =
            add_test((&self.package, &self.judges, submission_results), &finding.input, answer, for_upload)?;
        Ok(path.display().to_string())
    }
}
