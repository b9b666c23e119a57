//! What the spec's algorithms make of a request, with notes on how each part came about.

use std::ops::{BitOr, BitOrAssign};

use serde_json::Value;

use super::{Introspected, Json, Misfit, Step};

/// Something out of the ordinary that execution had to do. A fault is named by the notes near it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// The field defines some.
    Arguments,
    /// An argument, an input field or a list item is a variable with no value.
    UnsetVariable,
    /// It is no whole argument.
    UnsetWithinValue,
    /// A default value changed in coercion.
    CoercedDefault,
    ListOfOne,
    FieldDefault,
    NonNullFieldDefault,
    ArgumentDefault,
    VariableDefault,
    WholeFloat,
    OneOf,
    SeveralVariables,
    NullVariable,
    /// A variable is null where its place is non-null, so the field raises an error.
    NullArgument,

    /// `@skip` or `@include`.
    Condition,
    /// It leaves a selection out.
    LeftOut,
    /// Its argument is a variable's default value.
    ConditionByDefault,
    Fragment,
    /// A fragment's type condition does not hold.
    FragmentPassedOver,
    /// A fragment on a union applies.
    UnionFragment,
    /// Several selections have one response name.
    Merged,
    Typename,
    /// The object type defines the field otherwise than the interface that it was selected on.
    OwnDefinition,
    Slow,

    Raised,
    /// A resolver gave null, for its field or for an item.
    NullResult,
    EmptyResult,
    /// An item of a list, and not a field, raised an error.
    RaisedInList,
    /// An error was raised at an item of a list, or within one.
    WithinItem,
    /// It made the item null.
    FailedItem,
    NullItem,
    NestedList,
    Unfit,
    Introspection,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notes(u64);

impl Notes {
    pub const NONE: Self = Self(0);

    pub fn has(self, note: Note) -> bool {
        self.0 >> note as u32 & 1 == 1
    }

    pub fn add(&mut self, note: Note) {
        self.0 |= 1 << note as u32;
    }

    pub fn add_if(&mut self, holds: bool, note: Note) {
        self.0 |= u64::from(holds) << note as u32;
    }

    pub fn add_step(&mut self, step: Step) {
        self.add_if(matches!(step, Step::UnsetVariable), Note::UnsetWithinValue);
        self.add(match step {
            Step::ListOfOne => Note::ListOfOne,
            Step::FieldDefault => Note::FieldDefault,
            Step::NonNullFieldDefault => Note::NonNullFieldDefault,
            Step::WithinDefault => Note::CoercedDefault,
            Step::WholeFloat => Note::WholeFloat,
            Step::OneOf => Note::OneOf,
            Step::UnsetVariable => Note::UnsetVariable,
        });
    }
}

impl BitOr for Notes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Notes {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

pub struct Trace {
    pub result: Result<Place, Stop>,
    /// On the coercion of all variables.
    pub notes: Notes,
}

/// Why a request has no execution result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    NoSuchOperation,
    /// A non-null variable is null or has no value.
    RequiredVariable,
    /// The `if` of `@skip` or `@include` is null. `CollectFields()` goes on, and the rules of
    /// non-null input raise an error.
    NullCondition,
    /// [`Misfit::Open`] stands for anything that the spec does not settle.
    Variable(Misfit),
}

impl Stop {
    pub const OPEN: Self = Self::Variable(Misfit::Open);

    /// Whether the spec allows any answer.
    pub fn is_open(self) -> bool {
        matches!(self, Self::OPEN | Self::NullCondition)
    }
}

/// A response position. Nothing is cancelled, so it holds every error that an engine may report.
pub struct Place {
    pub content: Content,
    pub is_non_null: bool,
    /// An error was raised here, or came up from a non-null place below.
    pub has_failed: bool,
    pub notes: Notes,
    /// Its own and those of all places within it.
    pub all_notes: Notes,
    /// For a place within `__schema` or `__type`.
    pub introspected: Option<Box<Introspected>>,
}

pub enum Content {
    /// A leaf, or null.
    Plain(Value),
    Error,
    List(Vec<Place>),
    Object(Vec<(String, Place)>),
}

impl Place {
    pub fn new(content: Content, is_non_null: bool, notes: Notes) -> Self {
        let mut place = Self {
            has_failed: matches!(content, Content::Error),
            content,
            is_non_null,
            notes,
            all_notes: notes,
            introspected: None,
        };
        let (has_failed, all_notes) = (place.children()).fold(
            (place.has_failed, notes),
            |(has_failed, notes), (_, child)| {
                (
                    has_failed || child.fails_its_parent(),
                    notes | child.all_notes,
                )
            },
        );
        (place.has_failed, place.all_notes) = (has_failed, all_notes);
        place
    }

    pub fn fails_its_parent(&self) -> bool {
        self.has_failed && self.is_non_null
    }

    /// Whether it is an object that would be empty without the fields that failed.
    pub fn has_only_failed_fields(&self) -> bool {
        matches!(&self.content, Content::Object(fields)
            if !fields.is_empty() && fields.iter().all(|(_, it)| it.has_failed))
    }

    /// Each with its segment of a response path.
    pub fn children(&self) -> Box<dyn Iterator<Item = (Value, &Self)> + '_> {
        match &self.content {
            Content::Plain(_) | Content::Error => Box::new(std::iter::empty()),
            Content::List(items) => Box::new((0_usize..).map(Value::from).zip(items)),
            Content::Object(fields) => Box::new(
                fields
                    .iter()
                    .map(|(key, it)| (Value::from(key.as_str()), it)),
            ),
        }
    }

    /// What the response's `data` holds here.
    pub fn data(&self) -> Json {
        match &self.content {
            Content::Plain(value) => Json::Plain(value.clone()),
            Content::List(items) if !self.has_failed => {
                Json::List(items.iter().map(Self::data).collect())
            }
            Content::Object(fields) if !self.has_failed => {
                let fields = fields.iter().map(|(key, it)| (key.clone(), it.data()));
                Json::Object(fields.collect())
            }
            _ => Json::NULL,
        }
    }

    /// The path of every error, from this place on.
    pub fn error_paths(&self) -> Vec<Vec<Value>> {
        match self.content {
            Content::Error => vec![Vec::new()],
            _ if !self.all_notes.has(Note::Raised) => Vec::new(),
            _ => (self.children())
                .flat_map(|(segment, child)| {
                    let paths = child.error_paths().into_iter();
                    paths.map(move |rest| [vec![segment.clone()], rest].concat())
                })
                .collect(),
        }
    }
}
