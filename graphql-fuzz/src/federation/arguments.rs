//! Argument lists, and the ways to break one.

use gqlconform_reference::quote;

use super::walk::{Flaws, Walk};

/// What the federation spec allows as an argument's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Domain {
    Boolean,
    /// An `Int` of 0 or more.
    Count,
    /// A string that is not empty.
    Text,
    FieldSet,
    /// The label of a progressive `@override`.
    Label,
    /// A string that holds a type, such as `[ID!]`.
    Type,
    /// A value of an enum.
    EnumValue,
    Imports,
    /// The arguments in `slicingArguments`.
    ArgumentPaths,
    /// The fields in `sizedFields`.
    FieldPaths,
    Representations,
}

pub(super) struct Argument {
    name: &'static str,
    domain: Domain,
    is_required: bool,
    value: Option<String>,
}

impl Argument {
    pub fn required(name: &'static str, domain: Domain, value: String) -> Self {
        Self {
            is_required: true,
            ..Self::optional(name, domain, Some(value))
        }
    }

    pub fn optional(name: &'static str, domain: Domain, value: Option<String>) -> Self {
        Self {
            name,
            domain,
            is_required: false,
            value,
        }
    }
}

#[derive(Clone, Copy)]
enum Literal {
    Int,
    Float,
    String,
    Boolean,
    Enum,
    List,
    Object,
}

pub(super) fn list(items: &[String]) -> String {
    format!("[{}]", items.join(", "))
}

impl Walk {
    /// `@name(…)`, which is malformed if the draw falls on it.
    pub fn directive(&mut self, name: &'static str, arguments: Vec<Argument>) -> String {
        if !self.used.contains(&name) {
            self.used.push(name);
        }
        format!("@{name}{}", self.arguments(name, arguments))
    }

    /// The argument list of the directive or field `owner`, or nothing if it is empty.
    pub fn arguments(&mut self, owner: &str, mut arguments: Vec<Argument>) -> String {
        // The more there is to break, the likelier the draw. Links are in every text, and would win.
        let tickets = self.take_tickets(match (owner, arguments.len()) {
            (_, 0) | ("link" | "join__graph", _) => 1,
            ("cost" | "listSize", count) => 8 * count,
            (_, count) => count * count,
        });
        let is_flawed = match self.flaws {
            Flaws::None => false,
            Flaws::At(ticket) => tickets.contains(&ticket),
            Flaws::EveryCostDirective => matches!(owner, "cost" | "listSize"),
        };
        if is_flawed {
            self.break_one(&mut arguments);
        }
        let given = arguments.iter().filter_map(|argument| {
            Some(format!("{}: {}", argument.name, argument.value.as_ref()?))
        });
        match given.collect::<Vec<_>>().join(", ") {
            text if text.is_empty() => text,
            text => format!("({text})"),
        }
    }

    fn break_one(&mut self, arguments: &mut Vec<Argument>) {
        if arguments.is_empty() {
            let name = self.dice.pick(&["fields", "name", "from", "if"]);
            let value = self.literal(&[Literal::String, Literal::Boolean, Literal::Int]);
            return arguments.push(Argument::required(name, Domain::Text, value));
        }
        let at = self.dice.below(arguments.len());
        let argument = &mut arguments[at];
        argument.value = match self.dice.below(10) {
            0 | 1 if argument.is_required => None,
            2 if argument.is_required => Some("null".into()),
            0..7 => Some(self.out_of_range(argument.domain)),
            _ => Some(self.of_wrong_type(argument.domain)),
        };
    }

    /// A value that has the argument's GraphQL type and is wrong all the same, if there is any.
    fn out_of_range(&mut self, domain: Domain) -> String {
        match domain {
            Domain::Boolean => self.of_wrong_type(domain),
            Domain::Count => match self.dice.below(6) {
                0 => ((1u64 << self.dice.pick(&[31, 32, 63])) + self.count()).to_string(),
                1 => "-2147483648".into(),
                _ => format!("-{}", self.count().max(1)),
            },
            Domain::Text => quote(""),
            Domain::FieldSet => quote(&match self.dice.below(5) {
                0 | 1 => self.empty_field_set(),
                2 | 3 => format!("unknown_{}", self.field_name()),
                _ => self.unparsable_field_set(),
            }),
            Domain::Label => quote(&match self.dice.below(4) {
                0 => format!("percent({})", self.count().saturating_add(101)),
                1 => format!("percent(-{})", self.count().max(1)),
                2 => format!("percent(0.{:09})", self.dice.below(100_000_000) * 10 + 1),
                _ => format!("percent({})", self.slug()),
            }),
            Domain::Type => {
                let name = self.type_name();
                let (before, after) = self.dice.pick(&[("[", ""), ("", "]"), ("[", "!")]);
                quote(&format!("{before}{name}{after}"))
            }
            Domain::EnumValue => format!("UNKNOWN_{}", self.field_name().to_uppercase()),
            Domain::Imports => list(&[match self.dice.below(3) {
                0 => quote(""),
                1 => format!("{{as: \"@{}\"}}", self.field_name()),
                _ => format!("{{name: \"@key\", as: \"{}\"}}", self.type_name()),
            }]),
            Domain::ArgumentPaths => list(&[quote(&match self.dice.below(2) {
                0 => String::new(),
                _ => format!("unknown_{}", self.field_name()),
            })]),
            Domain::FieldPaths => list(&[quote(&match self.dice.below(4) {
                0 => self.empty_field_set(),
                1 => format!("{} {}", self.field_name(), self.field_name()),
                _ => self.unparsable_field_set(),
            })]),
            Domain::Representations => {
                let value = self.literal(&[Literal::Int, Literal::String]);
                format!("[{{{}: {value}}}]", self.field_name())
            }
        }
    }

    fn of_wrong_type(&mut self, domain: Domain) -> String {
        use Literal::{Boolean, Enum, Float, Int, List, Object, String};
        // One item stands for a list of it, so a list's wrong types are those of its items.
        self.literal(match domain {
            Domain::Boolean => &[Int, String, String, Enum, List],
            Domain::Count => &[Float, Float, Float, String, String, String, Boolean, List],
            Domain::Text | Domain::FieldSet | Domain::Label | Domain::Type => {
                &[Int, Int, Float, Boolean, Enum, List, Object]
            }
            Domain::EnumValue => &[Int, String, Boolean, List],
            Domain::Imports | Domain::Representations => &[Int, Float, Boolean, List],
            Domain::ArgumentPaths | Domain::FieldPaths => &[Int, Boolean, Enum, List, Object],
        })
    }

    fn literal(&mut self, kinds: &[Literal]) -> String {
        match self.dice.pick(kinds) {
            Literal::Int => self.count().to_string(),
            Literal::Float => {
                let (sign, whole) = (self.dice.pick(&["", "", "-"]), self.count());
                let point = self.dice.pick_ascii("..e");
                format!("{sign}{whole}{point}{}", self.dice.below(10))
            }
            Literal::String if self.dice.one_in(2) => quote(&self.count().to_string()),
            Literal::String => quote(&self.slug()),
            Literal::Boolean => self.boolean(),
            Literal::Enum => self.field_name().to_uppercase(),
            Literal::List => list(&self.several(1, 2, |walk| walk.count().to_string())),
            Literal::Object => format!("{{{}: {}}}", self.field_name(), self.count()),
        }
    }

    /// An `Int` of 0 or more.
    pub fn count(&mut self) -> u64 {
        match self.dice.below(12) {
            0 => 0,
            1 => i32::MAX as u64,
            2..5 => self.dice.below(10_000) as u64,
            _ => self.dice.between(1, 20) as u64,
        }
    }

    pub fn boolean(&mut self) -> String {
        self.dice.one_in(2).to_string()
    }
}
