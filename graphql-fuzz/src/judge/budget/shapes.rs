//! The ways in which a document can grow. Names enter the keys of causes, so they are frozen.

use gqlconform_reference::{Goal, Rule};

use Dimension::{Deep, Long, Wide};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dimension {
    Deep,
    Wide,
    Long,
}

/// A document with one part that repeats.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub dimension: Dimension,
    /// What is counted, in the plural. It enters ids, and shapes that share it share a cause.
    pub name: &'static str,
    pub rule: Rule,
    /// [`Goal::Executable`] or [`Goal::Schema`].
    goal: Goal,
    /// Fixed and repeated parts in turn, between `|`. `%` is the repeat's number, `¦` is a `|`.
    pattern: &'static str,
}

impl Shape {
    pub fn text(&self, repeats: usize) -> String {
        let mut text = String::new();
        for (index, part) in self.pattern.split('|').enumerate() {
            let part = part.replace('¦', "|");
            match part.split_once('%') {
                _ if index % 2 == 0 => text.push_str(&part),
                None => text.push_str(&part.repeat(repeats)),
                Some((before, after)) => {
                    text.extend((0..repeats).map(|number| format!("{before}{number:x}{after}")));
                }
            }
        }
        text
    }

    pub fn goal_among(&self, entry_points: &[Goal]) -> Option<Goal> {
        crate::goals_for(entry_points, self.goal).first().copied()
    }
}

const fn query(
    dimension: Dimension,
    name: &'static str,
    rule: Rule,
    pattern: &'static str,
) -> Shape {
    Shape {
        dimension,
        name,
        rule,
        goal: Goal::Executable,
        pattern,
    }
}

const fn schema(
    dimension: Dimension,
    name: &'static str,
    rule: Rule,
    pattern: &'static str,
) -> Shape {
    Shape {
        dimension,
        name,
        rule,
        goal: Goal::Schema,
        pattern,
    }
}

/// The commonest come first, as the first steep one is the reproducer of a shared cause.
#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
    query(Deep, "nested selection sets", Rule::SelectionSet, "|{a||}|"),
    query(Deep, "nested lists", Rule::ListValue, "{a(x:|[|1|]|)}"),
    query(Deep, "nested objects", Rule::ObjectValue, "{a(x:|{a:|1|}|)}"),
    query(Deep, "nested list types", Rule::ListType, "query($v:|[|T|]|){a}"),
    query(Deep, "nested selection sets", Rule::InlineFragment, "{|...{|a|}|}"),
    query(Deep, "nested selection sets", Rule::SelectionSet, "|{a|"),
    query(Deep, "nested lists", Rule::ListValue, "{a(x:|[|"),
    query(Deep, "nested objects", Rule::ObjectValue, "{a(x:|{a:|"),
    query(Deep, "nested list types", Rule::ListType, "query($v:|[|"),
    schema(Deep, "nested list types", Rule::ListType, "type T{a:|[|T|]!|}"),
    schema(Deep, "nested lists", Rule::ListValue, "scalar T@d(x:|[|1|]|)"),
    schema(Deep, "nested objects", Rule::ObjectValue, "scalar T@d(x:|{a:|1|}|)"),

    query(Wide, "fields", Rule::SelectionSet, "{|a% |}"),
    query(Wide, "list items", Rule::ListValue, "{a(x:[|1,|])}"),
    query(Wide, "arguments", Rule::Arguments, "{a(|x%:1,|)}"),
    query(Wide, "object fields", Rule::ObjectValue, "{a(x:{|a%:1,|})}"),
    query(Wide, "directives", Rule::Directives, "{a|@d%|}"),
    query(Wide, "variable definitions", Rule::VariablesDefinition, "query(|$v%:T,|){a}"),
    query(Wide, "fragment spreads", Rule::FragmentSpread, "{|...f% |}"),
    query(Wide, "operations", Rule::OperationDefinition, "|query q%{a}\n|"),
    query(Wide, "fragment definitions", Rule::FragmentDefinition, "{a}|fragment f% on T{a}\n|"),
    query(Wide, "strings", Rule::StringValue, "{a(x:[|\"é\",\"\"\"a\"\"\",|])}"),
    query(Wide, "stray tokens", Rule::Document, "{a}|!|"),
    query(Wide, "stray characters", Rule::SourceCharacter, "{a}|?|"),
    query(Wide, "inline fragments", Rule::InlineFragment, "{|...on T%{a}|}"),
    query(Wide, "aliases", Rule::Alias, "{|a%:a\n|}"),
    query(Wide, "variables", Rule::Variable, "{a(x:[|$v%,|])}"),
    schema(Wide, "field definitions", Rule::FieldsDefinition, "type T{|a%:T,|}"),
    schema(Wide, "union members", Rule::UnionMemberTypes, "union U=T|¦T%|"),
    schema(Wide, "type definitions", Rule::Document, "|type T%{a:T}\n|"),
    schema(Wide, "type extensions", Rule::TypeSystemExtension, "|extend type T{a%:T}\n|"),
    schema(Wide, "argument definitions", Rule::ArgumentsDefinition, "type T{a(|x%:T,|):T}"),
    schema(Wide, "enum values", Rule::EnumValuesDefinition, "enum E{|V% |}"),
    schema(Wide, "implemented interfaces", Rule::ImplementsInterfaces, "type T implements I|&I%|{a:T}"),
    schema(Wide, "directive locations", Rule::DirectiveLocations, "directive@d on FIELD|¦QUERY|"),
    schema(Wide, "input fields", Rule::InputFieldsDefinition, "input T{|\"d\"a%:T=1\n|}"),
    schema(Wide, "directive definitions", Rule::DirectiveDefinition, "|directive@d% on FIELD\n|"),
    schema(Wide, "root operation types", Rule::RootOperationTypeDefinition, "schema{|query:T%,|}"),
    schema(Wide, "directives", Rule::Directives, "scalar T|@d%|"),

    query(Long, "characters in a name", Rule::Name, "{|a|}"),
    query(Long, "characters in a string", Rule::StringValue, "{a(x:\"|aé|\")}"),
    query(Long, "escapes in a string", Rule::StringValue, r#"{a(x:"|\n\u0041|")}"#),
    query(Long, "lines in a block string", Rule::BlockString, "{a(x:\"\"\"|\n a|\"\"\")}"),
    query(Long, "blank lines round a block string", Rule::BlockString, "{a(x:\"\"\"|\n|a|\n|\"\"\")}"),
    query(Long, "escapes in a block string", Rule::BlockString, r#"{a(x:"""|\""" |""")}"#),
    query(Long, "digits in an integer", Rule::IntValue, "{a(x:|1|)}"),
    query(Long, "digits in a float", Rule::FloatValue, "{a(x:0.|1|)}"),
    query(Long, "characters in a comment", Rule::Comment, "{a}#|a|"),
    query(Long, "comments", Rule::Comment, "{|#\n|a}"),
    query(Long, "spaces and commas", Rule::Whitespace, "{| ,|a}"),
    schema(Long, "characters in a name", Rule::Name, "scalar |a|"),
    schema(Long, "characters in a string", Rule::StringValue, "\"|aé|\" scalar T"),
    schema(Long, "lines in a block string", Rule::BlockString, "\"\"\"|\n a|\"\"\" scalar T"),
];
