//! A report's layout.

use std::fmt;

use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::{Class, recipe, visible};

use super::markdown::{block, code, plain, prose};
use super::{Exhibit, Report};
use crate::results::finding::{Evidence, Finding, Form};

const MOST_SHOWN_CHARACTERS: usize = 4000;

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut paragraphs = vec![format!("# {}", prose(self.title))];
        paragraphs.extend(self.lead());
        paragraphs.push(format!(
            "**Version:** {} {}{}",
            plain(self.parser.name),
            plain(self.parser.version),
            (self.parser.api).map_or(String::new(), |api| format!(", {api}"))
        ));
        paragraphs.extend(self.remarks.iter().cloned());
        paragraphs.extend(self.cause());
        for exhibit in &self.exhibits {
            paragraphs.push(match self.exhibits.len() {
                1 => "## Input".into(),
                _ => format!("## {}", prose(&exhibit.finding.title)),
            });
            paragraphs.extend(self.evidence(exhibit));
        }
        paragraphs.extend(self.tests());
        paragraphs.push(format!(
            "Found by gqlconform {}, as {}.",
            env!("CARGO_PKG_VERSION"),
            code(self.id)
        ));
        writeln!(f, "{}", paragraphs.join("\n\n"))
    }
}

impl Report<'_> {
    fn evidence(&self, exhibit: &Exhibit) -> Vec<String> {
        let mut paragraphs = input(&exhibit.input);
        for (label, text) in exhibit.finding.setting.parts() {
            let language = if label == "Variables" {
                "json"
            } else {
                "graphql"
            };
            let lines: Vec<_> = cut(text).split('\n').map(visible).collect();
            paragraphs.extend([format!("{label}:"), block(language, &lines.join("\n"))]);
        }
        let (rule, edition) = (plain(&exhibit.finding.rule.to_string()), self.edition);
        let url = &exhibit.finding.spec_url;
        let confirmers: Vec<_> = (exhibit.finding.confirmed_by.iter())
            .map(|name| match name.as_str() {
                "replay" => "running it again".into(),
                name => plain(name),
            })
            .collect();
        let facts = [
            format!("- **Expected:** {}", prose(&exhibit.finding.expected)),
            format!("- **Seen:** {}", prose(&exhibit.finding.seen)),
            format!("- **Spec:** [{rule}]({url}), {edition}"),
            match confirmers[..] {
                [] => "- **Confirmed by:** no second parser".into(),
                _ => format!("- **Confirmed by:** {}", confirmers.join(", ")),
            },
        ];
        paragraphs.push(facts.join("\n"));
        paragraphs.extend(why_no_bug(&exhibit.finding).map(|why| {
            let class = exhibit.finding.class;
            format!("**This is not classed as a bug.** Its class is `{class}`: {why}.")
        }));
        paragraphs.extend(
            exhibit
                .finding
                .diff
                .iter()
                .map(|diff| block("diff", &cut(diff))),
        );
        for Evidence {
            label,
            language,
            text,
        } in &exhibit.finding.evidence
        {
            paragraphs.extend([
                format!("{}:", plain(label)),
                block(&language.to_string(), &cut(text)),
            ]);
        }
        paragraphs.extend(other_forms(&exhibit.finding.forms));
        paragraphs
    }
}

fn other_forms(forms: &[Form]) -> Vec<String> {
    if forms.is_empty() {
        return Vec::new();
    }
    let line = |form: &Form| {
        format!(
            "- {}: {}",
            prose(&form.title),
            code(&visible(&cut(&form.input)))
        )
    };
    let lines: Vec<_> = forms.iter().map(line).collect();
    vec!["The same cause also shows as:".into(), lines.join("\n")]
}

fn input(text: &str) -> Vec<String> {
    if text.is_empty() {
        return vec!["The input is empty.".into()];
    }
    if let Some(recipe) = recipe(text) {
        return vec![format!("In order: {}.", prose(&recipe))];
    }
    // A line break is spelled out where it alone shows that a line is there, or where it ends.
    let shortened = cut(text);
    let line = |line: &str| match line.strip_suffix('\n') {
        Some(content) if content.is_empty() || content.ends_with(' ') => visible(line) + "\n",
        Some(content) => visible(content) + "\n",
        None => visible(line),
    };
    let shown = match shortened.strip_suffix('\n') {
        Some(rest) => rest.split_inclusive('\n').map(line).collect::<String>() + &visible("\n"),
        None => shortened.split_inclusive('\n').map(line).collect(),
    };
    let legend = (shown != shortened)
        .then(|| "Each `<U+XXXX>` stands for the one character with that code.".into());
    [block("graphql", &shown)]
        .into_iter()
        .chain(legend)
        .collect()
}

fn cut(text: &str) -> String {
    match text.char_indices().nth(MOST_SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}… ({} bytes in all)", &text[..end], text.len()),
        None => text.to_owned(),
    }
}

fn why_no_bug(finding: &Finding) -> Option<&'static str> {
    Some(match finding.class {
        Class::Bug => return None,
        Class::Edition => "the parser is right by another edition of the spec",
        Class::Limit => "the parser gives a clean error at a limit of depth or number range",
        Class::EarlyValidation => "the syntax is valid, but the spec's validation rejects it too",
        Class::Disputed if finding.setting.suite == SuiteName::Plan => {
            "a real router or a real composer has not confirmed it, so gqlconform may be what is wrong"
        }
        Class::Disputed => "graphql-js sides with the parser, so gqlconform may be what is wrong",
        _ => "it does not count against the parser",
    })
}
