//! In which places a fault shows, found by putting its part in each.
//!
//! Places count as one only if they form a family that a parser would read with one piece of code,
//! and the fault shows in the whole family. So a known fault in one place hides none in another.

use gqlconform_reference::{Kind, Syntax, Violation, parse};

use super::explain::is_news;
use super::places::{self, Filling, NAME, PLACES, Part, Place, Setting, Style, VALUE};
use super::repair::Repair;
use super::trials::{Outcome, Probe, Trials, is_valid};
use super::{Cause, key};
use crate::judge::Fault;
use crate::shrink::outline;

#[derive(Default)]
pub(super) struct Scope {
    /// The part in the first place of its family, if that is another input than the cause's.
    pub first: Option<Probe>,
    /// What tells this fault from a wider one with the same minimal input.
    pub key: Option<String>,
    /// The end of the title.
    pub words: String,
}

/// From wide to narrow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    /// Every list of one style.
    Style(Style),
    Everywhere,
    Constant,
    Schema,
    Executable,
    /// A definition and its extension, or one kind of parent in both kinds of document.
    Parent,
}

impl Family {
    fn has(self, place: &Place, part: &Part) -> bool {
        let (
            Setting {
                parent,
                is_executable,
            },
            own,
        ) = (place.setting, part.setting.parent);
        let stem = |kind: Kind| <&str>::from(kind).replace("Extension", "Definition");
        match self {
            Self::Style(style) => place.sort.style == Some(style),
            _ if !place.sort.is(part.sort) => false,
            Self::Everywhere => true,
            Self::Constant => !is_executable || parent == Kind::VariableDefinition,
            Self::Schema => !is_executable,
            Self::Executable => is_executable && parent != Kind::VariableDefinition,
            Self::Parent => stem(parent) == stem(own),
        }
    }

    /// Its part of a key, and of a title.
    fn narrowing(self, parent: Kind) -> (String, String) {
        let (key, words) = match self {
            Self::Style(Style::Bracketed) => ("bracketed lists", "and in other lists in brackets"),
            Self::Style(Style::Separated) => {
                ("separated lists", "and in other lists with `|` or `&`")
            }
            Self::Constant => ("constant", "wherever values are constant"),
            Self::Schema => ("schema", "in a schema"),
            Self::Executable => ("executable", "in an executable document"),
            Self::Everywhere | Self::Parent => {
                return (parent.to_string(), format!(", within {}", parent.noun()));
            }
        };
        (key.into(), format!(", {words}"))
    }
}

/// What goes into each place.
enum Content {
    /// Plain items are enough, so it can be tried in lists of other items too.
    Plain(Filling),
    Text(String),
}

impl Trials<'_> {
    /// Goes from the least part that holds the fault outwards, until one shows it in a family.
    pub(super) fn scope_of(&self, cause: &Cause) -> Scope {
        let violation = match cause.fault {
            Fault::AcceptsInvalid(violation) => violation,
            _ => None,
        };
        let mut scope = Scope::default();
        // A key that goes by the repair stands for all places already.
        if violation.is_some_and(|it| !cause.key.contains(&key::of_violation(&it))) {
            return scope;
        }
        let parts = parts_of(cause, violation);
        let with_own_places = parts.iter().flat_map(|(part, text)| {
            let own = part.sort.places().filter(|it| it.setting == part.setting);
            own.map(move |own| (part, text, own))
        });
        let mut is_a_value_spared = false;
        for (part, text, own) in with_own_places {
            let content = self.content_of(cause, part, own, text.clone());
            let in_place = |place| self.in_place(place, &content, cause, violation);
            let is_at_fault = match in_place(own) {
                Outcome::Wrong(probe) if probe.divergence.fault.kind() == cause.kind() => true,
                // A variable is an error only within something constant, which lies further out.
                Outcome::Unknown if violation.is_some() => false,
                Outcome::Right if part.sort.is(&VALUE) && matches!(content, Content::Text(_)) => {
                    is_a_value_spared = true;
                    continue;
                }
                _ => continue,
            };
            let style = (part.sort.style).filter(|_| matches!(content, Content::Plain(_)));
            let widest = style.map_or(Family::Everywhere, Family::Style);
            let tried: Vec<_> = (PLACES.iter().filter(|place| widest.has(place, part)))
                .map(|place| (place, in_place(place)))
                .filter(|(_, outcome)| !matches!(outcome, Outcome::Unknown))
                .collect();
            // A plain token is in every input, so where it fails only here, what holds it is at fault.
            let is_token = part.sort.is(&NAME) || part.sort.is(&VALUE);
            let is_plain_token = is_token && matches!(content, Content::Plain(Filling::ONE));
            use Family::{Constant, Everywhere, Executable, Parent, Schema};
            let found = [widest, Everywhere, Constant, Schema, Executable, Parent]
                .into_iter()
                .filter(|family| is_at_fault && family.has(own, part))
                .filter(|family| !is_plain_token || *family == Everywhere)
                .find_map(|family| Some((family, first_of(family, part, &tried)?)));
            if is_plain_token && found.is_none() {
                continue;
            }
            let family = found.as_ref().map_or(Parent, |(family, _)| *family);
            // A key needs the family only where a wider fault could end at this very input.
            let mut spared = tried.iter().filter(|it| it.1.is_right()).map(|it| it.0);
            let is_narrower = match violation {
                Some(violation) => spared.any(|place| {
                    let input = place.with(&text_for(place, &content));
                    parse(&input, place.goal(), Syntax::ANY_EDITION)
                        .is_err_and(|it| key::of_violation(&it) == key::of_violation(&violation))
                }),
                None => {
                    let first = part.sort.places().next().map(|it| it.setting.parent);
                    family != Everywhere
                        && first == Some(own.setting.parent)
                        && spared.any(|place| place.sort.is(part.sort))
                }
            };
            if is_narrower || matches!(family, Family::Style(_)) {
                let (mut key, words) = family.narrowing(own.setting.parent);
                if matches!(content, Content::Plain(Filling::TrailingSeparator)) {
                    key += " trailing";
                }
                scope.key = Some(key);
                // A title that names a part names its parent already.
                if is_token || violation.is_some() || family != Parent {
                    scope.words = words;
                }
            }
            // The title names only the value, which the parser gets right elsewhere.
            if is_a_value_spared
                && part.kind == Kind::Directive
                && family == Parent
                && scope.key.is_none()
            {
                let parent = own.setting.parent;
                scope.key = Some(format!("directive {parent}"));
                scope.words = format!(", within a directive on {}", parent.noun());
            }
            if let Some((_, first)) = found {
                let parent = own.setting.parent;
                let is_elsewhere =
                    |it: &(&Place, Outcome)| it.0.setting.parent != parent && !it.1.is_right();
                if cause.title.ends_with(parent.noun())
                    && scope.words.is_empty()
                    && tried.iter().any(is_elsewhere)
                {
                    scope.words = ", and in like places".into();
                }
                scope.first = Some(first).filter(|first| is_news(first, cause));
                break;
            }
        }
        scope
    }

    fn content_of(&self, cause: &Cause, part: &Part, own: &Place, text: String) -> Content {
        let kinds = |text: &str| Vec::from_iter(outline::tokens(text).iter().map(|it| it.kind));
        let is_like_text = |filling: &Filling| kinds(&part.sort.text(*filling)) == kinds(&text);
        let is_enough = |filling: &Filling| {
            let outcome = self.ask(&own.with(&part.sort.text(*filling)), own.goal());
            (outcome.wrong()).is_some_and(|it| it.divergence.fault.kind() == cause.kind())
        };
        let odd = [
            Filling::Equal(0),
            Filling::LeadingSeparator,
            Filling::TrailingSeparator,
        ];
        (Filling::of_length(part.count).into_iter().chain(odd))
            .filter(is_like_text)
            .find(is_enough)
            .map_or(Content::Text(text), Content::Plain)
    }

    /// `Unknown` too where the place shows nothing about this fault: the content is valid there
    /// but was not in the cause, or the parser gets the place wrong with anything in it.
    fn in_place(
        &self,
        place: &Place,
        content: &Content,
        cause: &Cause,
        violation: Option<Violation>,
    ) -> Outcome {
        let input = place.with(&text_for(place, content));
        let problem = |it: Option<Violation>| it.map(|it| std::mem::discriminant(&it.problem));
        if problem(parse(&input, place.goal(), Syntax::ANY_EDITION).err()) != problem(violation) {
            return Outcome::Unknown;
        }
        let is_of_a_tree = matches!(cause.fault, Fault::WrongTree(_) | Fault::BadPrint { .. });
        match (self.ask(&input, place.goal()), content) {
            (Outcome::Right, _) if is_of_a_tree && self.loses_some_of(&input, place.goal()) => {
                Outcome::Unknown
            }
            (Outcome::Wrong(probe), Content::Plain(Filling::ONE)) => {
                // The control is then the place with nothing in it, where that is valid.
                let empty = place.with("");
                let is_alike = probe.divergence.fault.kind() == cause.kind()
                    || (is_valid(&empty, place.goal())
                        && self.ask(&empty, place.goal()).is_right());
                if is_alike {
                    Outcome::Wrong(probe)
                } else {
                    Outcome::Unknown
                }
            }
            (outcome, Content::Plain(Filling::ONE)) => outcome,
            (outcome, _) if self.control(place).is_right() => outcome,
            _ => Outcome::Unknown,
        }
    }
}

fn text_for(place: &Place, content: &Content) -> String {
    match content {
        Content::Plain(filling) => place.sort.text(*filling),
        Content::Text(text) => text.clone(),
    }
}

/// The first place of a family, if the fault shows in all. In a large family, one place in eight
/// may have code of its own.
fn first_of(family: Family, part: &Part, tried: &[(&Place, Outcome)]) -> Option<Probe> {
    let members = tried.iter().filter(|(place, _)| family.has(place, part));
    let (right, wrong): (Vec<_>, Vec<_>) = members.partition(|(_, outcome)| outcome.is_right());
    let is_wider = |(place, _): &&(&Place, Outcome)| !place.sort.is(part.sort);
    let is_a_family = match family {
        Family::Style(_) => wrong.iter().any(is_wider),
        _ => wrong.len() > 1,
    };
    (is_a_family && 7 * right.len() <= wrong.len()).then(|| wrong[0].1.clone().wrong())?
}

/// The parts that may hold the fault, each with its text. Invalid text has those of its repair.
fn parts_of(cause: &Cause, violation: Option<Violation>) -> Vec<(Part, String)> {
    let repair = violation.and_then(|it| Repair::of(&cause.input, cause.goal, &it));
    let text = repair.as_ref().map_or(&cause.input, |it| &it.text);
    let Ok(tree) = parse(text, cause.goal, Syntax::ANY_EDITION) else {
        return Vec::new();
    };
    let with_text = |part: Part| match &repair {
        Some(repair) => Some((part.clone(), repair.undone_in(part.span)?)),
        None => Some((part.clone(), text[part.span].to_owned())),
    };
    places::parts(text, &tree)
        .into_iter()
        .filter_map(with_text)
        .collect()
}
