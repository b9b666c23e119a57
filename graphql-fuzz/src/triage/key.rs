//! The words that keys are made of.
//!
//! An id is a hash of a key, and users store ids. So no string here may ever change, though many
//! read like those of titles, which may. Keys also hold the names that results files store: of
//! rules, kinds of node, kinds of finding and stages.

use gqlconform_reference::{Kind, Problem, Rule, Violation};

use super::Construct;
use crate::judge::{Change, Inconsistency, Misplacement};

/// Goes up with each release that gives some cause another key. A known issue that was stored
/// under an earlier one is matched by what its reproducers show.
pub const KEY_SCHEME: u32 = 2;

/// Adds what a trial showed: that the fault is narrower than others with this key.
pub(super) fn narrow(key: &mut String, narrowing: &str) {
    *key = format!("{key}; {narrowing}");
}

/// The key without what trials added, which is what the first release had.
pub(super) fn unnarrowed(key: &str) -> &str {
    key.split_once("; ").map_or(key, |(first, _)| first)
}

/// FNV-1a, folded to eight hex digits.
pub(crate) fn id_of(key: &str) -> String {
    let fnv = key.bytes().fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    });
    format!("{:08x}", (fnv ^ fnv >> 32) & 0xFFFF_FFFF)
}

pub(super) fn of_violation(violation: &Violation) -> String {
    use Problem::*;
    let rule = of_rule(violation.rule);
    let words = match (violation.problem, violation.rule) {
        (MissingDigits(part), _) => return format!("{part} with no digits"),
        (Unterminated, _) => return format!("{rule} that is never closed"),
        (Missing(what), _) => return format!("{rule} that lacks {what}"),
        (Empty, _) => return format!("{rule} with nothing in it"),
        (AddsNothing, _) => return format!("{rule} that adds nothing"),
        (DescriptionNotAllowed, Rule::SelectionSet) => "a description on a shorthand query",
        (DescriptionNotAllowed, _) => return format!("a description on {rule}"),
        (InvalidUtf8, _) => "bytes that are not UTF-8",
        (ForbiddenCharacter, _) => "a control character or one above U+FFFF",
        (UnexpectedCharacter, _) => "a character that starts no token",
        (IncompleteSpread, _) => "a `.` that is not part of `...`",
        (LeadingZero, _) => "a number with a leading zero",
        (NumberTouchesName, _) => "a number that touches a name",
        (NumberTouchesDot, _) => "a number that touches a further `.`",
        (LineBreakInString, _) => "a raw line break in a quoted string",
        (UnknownEscape, _) => "an unknown escape",
        (MalformedEscape, _) => "a malformed Unicode escape",
        (VariableWidthEscape, _) => "a `\\u{…}` escape",
        (LoneSurrogate, _) => "an escape of half a surrogate pair",
        (NotAScalarValue, _) => "an escape that is no Unicode scalar value",
        (ReservedName, Rule::FragmentName) => "a fragment named `on`",
        (ReservedName, _) => "an enum value named `true`, `false` or `null`",
        (VariableInConstant, Rule::DefaultValue) => "a variable in a default value",
        (VariableInConstant, _) => "a variable in a constant directive",
        (UnknownLocation, _) => "an unknown directive location",
        (WrongKindOfDefinition, Rule::ExecutableDocument) => {
            "a type-system definition in an executable document"
        }
        (WrongKindOfDefinition, _) => "an executable definition in a type-system document",
        _ => rule,
    };
    words.to_owned()
}

pub(super) fn of_change(change: &Change) -> String {
    let [parent, expected, actual] =
        (change.shape()).map(|kind| kind.map_or("None".into(), |kind| format!("Some({kind})")));
    format!("[{parent}, {expected}, {actual}]")
}

pub(super) fn of_misplacement(how: Misplacement) -> String {
    match how {
        Misplacement::ErrorOutsideInput => "ErrorOutsideInput".into(),
        Misplacement::ErrorInsideCharacter => "ErrorInsideCharacter".into(),
        Misplacement::BrokenSpan(kind) => format!("BrokenSpan({kind})"),
        Misplacement::SpanMissesNode(kind) => format!("SpanMissesNode({kind})"),
        Misplacement::SpanMissesName(kind) => format!("SpanMissesName({kind})"),
        Misplacement::WrongLine => "WrongLine".into(),
        Misplacement::BorrowedFromElsewhere => "BorrowedFromElsewhere".into(),
        Misplacement::ErrorTooEarly => "ErrorTooEarly".into(),
        Misplacement::RecoveredName => "RecoveredName".into(),
    }
}

pub(super) fn of_inconsistency(how: Inconsistency) -> &'static str {
    match how {
        Inconsistency::BetweenParses => "BetweenParses",
        Inconsistency::AfterAnotherInput => "AfterAnotherInput",
        Inconsistency::BetweenEntryPoints => "BetweenEntryPoints",
    }
}

pub(super) fn of_nesting(construct: Construct) -> &'static str {
    match construct {
        // Inline fragments nest through selection sets.
        Construct::SelectionSets | Construct::InlineFragments => "nested selection sets",
        Construct::Lists => "nested lists",
        Construct::Objects => "nested objects",
        Construct::ListTypes => "nested list types",
    }
}

pub(super) fn of_kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Repeatable => "`repeatable`",
        _ => of_rule(kind.rule()),
    }
}

/// A rule that is added later goes by its name.
pub(super) fn of_rule(rule: Rule) -> &'static str {
    use Rule::*;
    match rule {
        SourceCharacter => "a source character",
        UnicodeBOM => "a byte order mark",
        Whitespace => "white space",
        LineTerminator => "a line terminator",
        Comment => "a comment",
        Comma => "a comma",
        Token => "a token",
        Punctuator => "a punctuator",
        Name => "a name",
        IntValue => "an integer",
        FloatValue => "a float",
        StringValue => "a string",
        StringCharacter => "a string character",
        EscapedUnicode => "a Unicode escape",
        EscapedCharacter => "an escape",
        BlockString => "a block string",
        Description => "a description",
        Document => "a document",
        Definition => "a definition",
        ExecutableDocument => "an executable document",
        OperationDefinition => "an operation",
        OperationType => "an operation type",
        SelectionSet => "a selection set",
        Selection => "a selection",
        Field => "a field",
        Alias => "an alias",
        Arguments => "an argument list",
        Argument => "an argument",
        FragmentSpread => "a fragment spread",
        InlineFragment => "an inline fragment",
        FragmentDefinition => "a fragment definition",
        FragmentName => "a fragment name",
        TypeCondition => "a type condition",
        Value => "a value",
        BooleanValue => "a boolean",
        NullValue => "null",
        EnumValue => "an enum value",
        ListValue => "a list",
        ObjectValue => "an object",
        ObjectField => "an object field",
        VariablesDefinition => "a list of variable definitions",
        VariableDefinition => "a variable definition",
        Variable => "a variable",
        DefaultValue => "a default value",
        Type => "a type",
        NamedType => "a named type",
        ListType => "a list type",
        NonNullType => "a non-null type",
        Directives => "a list of directives",
        Directive => "a directive",
        TypeSystemExtensionDocument => "a type-system document",
        TypeSystemExtension => "an extension",
        SchemaDefinition => "a schema definition",
        SchemaExtension => "a schema extension",
        RootOperationTypeDefinition => "a root operation type",
        ScalarTypeDefinition => "a scalar definition",
        ObjectTypeDefinition => "an object type definition",
        ImplementsInterfaces => "an `implements` list",
        FieldsDefinition => "a list of field definitions",
        FieldDefinition => "a field definition",
        ArgumentsDefinition => "a list of argument definitions",
        InputValueDefinition => "an input value definition",
        InterfaceTypeDefinition => "an interface definition",
        UnionTypeDefinition => "a union definition",
        UnionMemberTypes => "a list of union members",
        EnumTypeDefinition => "an enum definition",
        EnumValuesDefinition => "a list of enum values",
        EnumValueDefinition => "an enum value definition",
        InputObjectTypeDefinition => "an input type definition",
        InputFieldsDefinition => "a list of input fields",
        ScalarTypeExtension => "a scalar extension",
        ObjectTypeExtension => "an object type extension",
        InterfaceTypeExtension => "an interface extension",
        UnionTypeExtension => "a union extension",
        EnumTypeExtension => "an enum extension",
        InputObjectTypeExtension => "an input type extension",
        DirectiveDefinition => "a directive definition",
        DirectiveLocations => "a list of directive locations",
        DirectiveLocation => "a directive location",
        DirectiveExtension => "a directive extension",
        _ => rule.into(),
    }
}
