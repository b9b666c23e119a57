//! From a divergence to its cause: a minimal input, a class, a spec rule, a title and a key that
//! is the same for every input that shows it.

mod accepted;
mod bucket;
mod built_in;
mod evidence;
mod explain;
mod key;
mod nesting;
mod oddities;
mod places;
mod refine;
mod released;
mod repair;
mod same_fault;
mod scope;
mod siblings;
mod spelling;
mod structure;
mod survey;
mod title;
mod trials;
mod trigger;
mod underlying;
mod validation;

use std::ops::Range;

use gqlconform_reference::{Goal, Rule, Syntax};

pub use bucket::Buckets;
pub use evidence::visible;
pub(crate) use evidence::{excerpt, text_diff};
pub use key::KEY_SCHEME;
pub(crate) use key::id_of;
pub use nesting::{Construct, recipe};
#[doc(hidden)]
pub use released::finding_id;

use crate::judge::{Class, Divergence, Fault, FindingKind, Gate, Judge};
use crate::shrink::{Draft, Shrinker};
use crate::{Capabilities, Status, Subject};
use refine::Variants;
use same_fault::{Likeness, SameFault};
use trigger::Trigger;

/// One reason for which a parser is wrong, with the smallest input that shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cause {
    /// What tells this cause from the parser's others. It holds no message, line or version.
    pub key: String,
    /// A sentence with no full stop. Text in backticks is code.
    pub title: String,
    /// Whether it is a bug, or a difference that can be excused.
    pub class: Class,
    /// The spec rule that it is about.
    pub rule: Rule,
    /// The gate that showed it.
    pub gate: Gate,
    /// The minimal input.
    pub input: String,
    /// The kind of document that the input was parsed as.
    pub goal: Goal,
    /// The bytes of `input` that are at fault.
    pub mark: Option<Range<usize>>,
    /// Where those bytes were in the input that was reduced.
    pub origin: Option<usize>,
    /// What the parser does with `input`.
    pub status: Status,
    /// What the parser did wrong on the minimal input.
    pub fault: Fault,
    /// Other minimal inputs that this cause explains, each as it would be named alone.
    pub forms: Vec<Cause>,
    /// For a panic, the id that the first release gave it.
    pub(crate) first_id: Option<String>,
}

impl Cause {
    /// The kind of finding that it makes.
    pub fn kind(&self) -> FindingKind {
        self.fault.kind()
    }

    /// What a right parser does with the input, as a sentence.
    pub fn expected(&self) -> String {
        self.fault.expected(&self.input)
    }

    /// What this parser does, as a sentence.
    pub fn seen(&self) -> String {
        self.fault.seen()
    }

    /// A unified diff from the expected tree to the parser's, or to that of its print.
    pub fn diff(&self, subject: &dyn Subject) -> Option<String> {
        self.fault.diff(subject, &self.input, self.goal)
    }

    /// Eight hex digits that stand for the key, on any platform and in any release.
    pub fn id(&self) -> String {
        let is_released = |id: &&String| released::kept().any(|it| it.released == **id);
        (self.first_id.as_ref().filter(is_released).cloned()).unwrap_or_else(|| id_of(&self.key))
    }

    /// Whether a list of known failures that has this id, from any release, means this cause.
    pub fn is_known_as(&self, id: &str) -> bool {
        let today = id_of(&self.key);
        today == id
            || self.first_id.as_deref() == Some(id)
            || id_of(key::unnarrowed(&self.key)) == id
            || released::kept().any(|it| it.today == today && it.released == id)
            // Many triggers reach one panic, and which is found first is chance.
            || (self.panic_site().is_some() && self.forms.iter().any(|it| it.is_known_as(id)))
    }

    /// Takes in another sighting of this cause, as a form if it has another key.
    pub(crate) fn absorb(&mut self, mut other: Self) {
        for form in std::mem::take(&mut other.forms).into_iter().chain([other]) {
            if form.key != self.key && self.forms.iter().all(|it| it.key != form.key) {
                self.forms.push(form);
            }
        }
    }

    /// The id that a run gives this cause in the parser of this name: `juniper-5065dc84`.
    pub fn finding_id(&self, parser: &str) -> String {
        finding_id(parser, &self.id())
    }

    /// Where it panics. Causes with one site are one cause, whatever their keys.
    pub fn panic_site(&self) -> Option<String> {
        let panic = self.fault.panic().filter(|panic| !panic.file.is_empty())?;
        Some(format!("{}:{}", panic.file, panic.line))
    }
}

impl Judge<'_> {
    /// Reduces a divergence on `input` and names its cause. `None` if it does not happen again.
    pub fn triage(
        &self,
        subject: &dyn Subject,
        input: &str,
        goal: Goal,
        divergence: &Divergence,
    ) -> Option<Cause> {
        let cause = self.reduce(subject, input, goal, divergence)?;
        Some(explain::root_of(*self, subject, cause))
    }

    /// The least input with the same symptom, named by itself.
    fn reduce(
        &self,
        subject: &dyn Subject,
        input: &str,
        goal: Goal,
        divergence: &Divergence,
    ) -> Option<Cause> {
        let input = divergence.derived_input.as_deref().unwrap_or(input);
        let draft = Draft::new(input, goal);
        let mut same = SameFault::new(*self, subject, divergence, &draft)?;
        let goals = subject.goals();
        let (draft, nesting) =
            match nesting::reduce_depth(&draft, goals, &mut same, Likeness::SameWording) {
                Some((draft, nesting)) => (draft, Some(nesting)),
                None => {
                    // If it is still deep once reduced, depth is the fault, whatever the message says.
                    let draft = Shrinker::run(draft, goals, &mut same);
                    nesting::reduce_depth(&draft, goals, &mut same, Likeness::AnyWording)
                        .map_or((draft, None), |(draft, nesting)| (draft, Some(nesting)))
                }
            };
        let (gate, fault, status) = same.evidence();
        let origin_of =
            |offset| (draft.nearest_origin(offset)).filter(|_| divergence.derived_input.is_none());
        if let Some(found) = underlying::find(self, subject, &draft, &fault, nesting)
            && let Some(cause) = self.reduce(subject, &found.input, found.goal, &found.divergence)
        {
            let origin = origin_of(fault.focus(&draft.text).map_or(0, |focus| focus.start));
            return Some(Cause { origin, ..cause });
        }
        let variants = Variants {
            same: &same,
            minimal: &draft,
        };
        let trigger = match (nesting, &fault) {
            (Some((construct, depth)), _) => Trigger::of_nesting(construct, depth),
            (None, Fault::AcceptsInvalid(Some(violation))) => {
                accepted::by_its_repair(&variants, violation, Trigger::of(&variants))
            }
            (None, _) => Trigger::of(&variants),
        };
        let trigger = siblings::widened(trigger, &draft.text, &fault, |text| {
            accepts(subject, text, draft.goal)
        });
        let (class, trigger) = self.classify(subject, &draft, &fault, trigger);
        let (mut key, title, rule) = title::describe(&fault, &trigger, class);
        for narrowing in trigger.narrowings.iter().filter(|_| class == Class::Bug) {
            key::narrow(&mut key, narrowing);
        }
        let first_id = fault
            .panic()
            .map(|panic| released::id_of_panic(panic, &trigger));
        let mark = trigger.mark.clone().or_else(|| fault.focus(&draft.text));
        let origin = origin_of(mark.as_ref().map_or(0, |mark| mark.start));
        let gate = if nesting.is_some() && matches!(gate, Gate::NoPanic | Gate::Verdict) {
            Gate::DeepNesting
        } else {
            gate
        };
        Some(Cause {
            key,
            title,
            class,
            rule,
            gate,
            input: draft.text,
            goal: draft.goal,
            mark,
            origin,
            status,
            fault,
            forms: Vec::new(),
            first_id,
        })
    }

    /// Everything left in a minimal input is needed for the fault, so the input tells the class.
    fn classify(
        &self,
        subject: &dyn Subject,
        minimal: &Draft,
        fault: &Fault,
        trigger: Trigger,
    ) -> (Class, Trigger) {
        let depends_on_edition =
            minimal.is_valid_in(Syntax::ANY_EDITION) && !minimal.is_valid_in(Syntax::EVERY_EDITION);
        let class = match fault {
            Fault::AcceptsInvalid(_) | Fault::RejectsValid(_) if depends_on_edition => {
                Class::Edition
            }
            // Only an authority can be on the other side from the reference.
            Fault::AcceptsInvalid(None) => Class::Disputed,
            Fault::RejectsValid(_) if !minimal.is_valid_in(self.edition.into()) => Class::Disputed,
            Fault::RejectsValid(_) if trigger.is_a_limit => Class::Limit,
            Fault::RejectsValid(_) => {
                match validation::reason_to_reject(&minimal.text, minimal.goal, |text| {
                    accepts(subject, text, minimal.goal)
                }) {
                    Some(breach) => return (Class::EarlyValidation, Trigger::of_breach(&breach)),
                    None => Class::Bug,
                }
            }
            Fault::Infinite(_) => Class::Limit,
            _ => Class::Bug,
        };
        (class, trigger)
    }
}

fn accepts(subject: &dyn Subject, input: &str, goal: Goal) -> bool {
    subject
        .observe(input, goal, Capabilities::NONE, &|_| {})
        .status()
        == Status::Accepted
}
