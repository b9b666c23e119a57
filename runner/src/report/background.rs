//! What a report says before its inputs: whom the fault hurts, and what is known of its cause.

use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::{FindingKind, Goal};

use super::Report;
use super::markdown::{code, prose};
use crate::results::finding::{Finding, Source};

const DISCLOSURE: &str = "> **Report this privately**, if no thread has it yet. A client can send \
    such a request to any server that uses this code. Use the project's security policy or its \
    private vulnerability reporting.";

impl Report<'_> {
    pub(super) fn lead(&self) -> Vec<String> {
        let findings = || self.exhibits.iter().map(|it| &it.finding);
        let known = self.background.as_ref();
        let effect = known.and_then(|it| it.effect.as_deref());
        let effect = effect.or_else(|| findings().next().map(usual_effect));
        let severity = findings()
            .next()
            .map(|it| format!("**Severity:** {}", it.kind.severity()));
        let is_public =
            known.is_some_and(|it| it.upstream.is_some() || it.composable == Some(false));
        let disclosure =
            (!is_public && findings().any(is_open_to_clients)).then(|| DISCLOSURE.into());
        effect
            .map(prose)
            .into_iter()
            .chain(disclosure)
            .chain(severity)
            .collect()
    }

    pub(super) fn cause(&self) -> Vec<String> {
        let Some(known) = &self.background else {
            return Vec::new();
        };
        let versions: Vec<_> = known.versions.iter().map(|it| code(it)).collect();
        let releases = format!(
            "**Releases that have it:** {}. Others were not tried; {} tries them.",
            versions.join(", "),
            code(&format!("gqlconform bisect {}", self.id))
        );
        let composable = known.composable.map(|is| match is {
            true => "A composer writes supergraphs that show it.".to_owned(),
            false => "No composer writes a supergraph that shows it.".to_owned(),
        });
        let paragraphs = [
            (!versions.is_empty()).then_some(releases),
            (known.upstream.as_ref())
                .map(|link| format!("**Already reported:** {}", link_to(link))),
            (known.source.as_ref())
                .map(|it| format!("**Where:** {}", place(it, known.versions.last()))),
            known
                .notes
                .as_deref()
                .map(|it| format!("**Cause:** {}", prose(it))),
            composable,
        ];
        paragraphs.into_iter().flatten().collect()
    }
}

/// A registry can come from anyone, so only a plain web address becomes a link.
fn link_to(url: &str) -> String {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || ":/._-#".contains(it);
    match url.starts_with("https://") && url.chars().all(is_plain) {
        true => format!("<{url}>"),
        false => code(url),
    }
}

fn place(source: &Source, version: Option<&String>) -> String {
    let mut place = format!("{} in {}", code(&source.function), code(&source.file));
    place.extend(source.in_crate.iter().map(|it| format!(" of {}", code(it))));
    place.extend(
        (source.line.zip(version)).map(|(line, it)| format!(", at line {line} with {}", code(it))),
    );
    place
}

/// A schema comes from a server's own team, and a request from anybody.
fn is_open_to_clients(finding: &Finding) -> bool {
    let is_a_request = finding.goal != Goal::Schema || finding.shows_in.contains(&Goal::Executable);
    finding.kind.is_denial_of_service()
        && is_a_request
        && finding.gate != graphql_fuzz::Gate::FederationValid
}

/// For a fault of which the registry says nothing.
fn usual_effect(finding: &Finding) -> &'static str {
    match finding.kind {
        FindingKind::Crash => "The whole process dies, and its caller cannot catch that.",
        FindingKind::OutOfMemory => "One call uses up the process's memory.",
        FindingKind::Timeout => "One call keeps its thread busy, and gives no answer.",
        FindingKind::Panic => {
            "The call panics where it should return, which ends its thread or task."
        }
        FindingKind::Superlinear => "The cost of a call grows faster than its input.",
        FindingKind::WrongTree => {
            "The caller gets another document than was written, and no error."
        }
        FindingKind::BadPrint => "A tool that prints a document and passes it on changes it.",
        FindingKind::Nondeterministic => "The same input does not always get the same answer.",
        FindingKind::WrongResponse if finding.setting.suite == SuiteName::Plan => {
            "A router that follows the plan does not give its client the response that one server would."
        }
        FindingKind::WrongResponse => "A client gets another response than the spec defines.",
        FindingKind::RejectsValid => "Valid GraphQL cannot be used with this crate.",
        FindingKind::AcceptsInvalid => "A mistake goes unreported here, and fails in other tools.",
        _ => "A message or an editor points at the wrong place.",
    }
}
