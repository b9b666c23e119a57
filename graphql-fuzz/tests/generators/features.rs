use graphql_fuzz::reference::{DRAFT_DIRECTIVE_LOCATIONS, Lexeme, LexemeKind, Node, parse, scan};
use graphql_fuzz::{Edition, Feature, Goal, Kind, Options, Tree};

use crate::{documents, has_repeat, nodes_of};

/// The escapes of all quoted strings, without their backslash, and each with the rest of its string.
fn escapes(text: &str) -> impl Iterator<Item = &str> {
    lexemes(text, LexemeKind::String).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let escape = rest.split_once('\\')?.1;
            rest = &escape[1..];
            Some(escape)
        })
    })
}

fn code_unit(escape: &str) -> Option<u16> {
    u16::from_str_radix(escape.strip_prefix('u')?.get(..4)?, 16).ok()
}

fn lexemes(text: &str, kind: LexemeKind) -> impl Iterator<Item = &str> {
    scan(text.as_bytes())
        .filter(move |lexeme| lexeme.kind == kind)
        .map(|lexeme| &text[lexeme.range])
}

fn repeats_a_name(parent: Node) -> bool {
    let keys = parent.children().filter_map(|child| match child.kind() {
        Kind::VariableDefinition => child.child(Kind::Variable)?.name(),
        Kind::OperationTypeDefinition => Some(child.child(Kind::Operation)?.text()),
        Kind::SchemaDefinition => Some("the schema"),
        Kind::Field | Kind::FragmentSpread | Kind::Directive | Kind::NamedType | Kind::Variable => {
            None
        }
        kind if kind.to_string().ends_with("Extension") => None,
        _ => child.name(),
    });
    let operations = parent.children_of(Kind::OperationDefinition);
    has_repeat(keys)
        || operations.clone().count() > 1 && operations.clone().any(|node| node.name().is_none())
}

/// Whether the document shows the feature, told without the generator's help.
#[rustfmt::skip]
fn shows(feature: Feature, text: &str, tree: &Tree) -> bool {
    use Kind::*;
    let has = |kind| nodes_of(tree, kind).next().is_some();
    let any = |kind, wanted: &dyn Fn(Node) -> bool| nodes_of(tree, kind).any(wanted);
    let holds = |kind, child| any(kind, &|node| node.child(child).is_some());
    let is_empty = |kind| any(kind, &|node| node.children().next().is_none());
    let name = |wanted: &dyn Fn(&str) -> bool| [Name, Alias, EnumValue].iter().any(|&kind| any(kind, &|node| wanted(node.text())));
    let number = |wanted: &dyn Fn(&str) -> bool| lexemes(text, LexemeKind::Number).any(wanted);
    let block = |wanted: &dyn Fn(&str) -> bool| lexemes(text, LexemeKind::BlockString).any(wanted);
    let pair = |wanted: &dyn Fn(&Lexeme, &Lexeme) -> bool| {
        let tokens: Vec<_> = scan(text.as_bytes()).filter(|lexeme| !lexeme.kind.is_ignored()).collect();
        tokens.windows(2).any(|pair| wanted(&pair[0], &pair[1]))
    };
    let keywords = ["on", "true", "false", "null", "query", "type", "extend", "fragment", "implements"];
    match feature {
        Feature::ShorthandQueries => any(Operation, &|node| node.span().is_none()),
        Feature::Mutations => any(Operation, &|node| node.text() == "mutation"),
        Feature::Subscriptions => any(Operation, &|node| node.text() == "subscription"),
        Feature::MultipleOperations => nodes_of(tree, OperationDefinition).count() > 1,
        Feature::Variables => has(Variable),
        Feature::VariableDirectives => holds(VariableDefinition, Directive),
        Feature::Aliases => has(Alias),
        Feature::Arguments => has(Argument) || holds(FieldDefinition, InputValueDefinition),
        Feature::Directives => has(Directive),
        Feature::Fragments => has(FragmentDefinition) || has(FragmentSpread),
        Feature::LoneFragments => tree.root().children().all(|node| node.kind() == FragmentDefinition),
        Feature::TypedInlineFragments => holds(InlineFragment, NamedType),
        Feature::TypelessInlineFragments => any(InlineFragment, &|node| node.child(NamedType).is_none()),
        Feature::ExecutableDescriptions => [OperationDefinition, FragmentDefinition, VariableDefinition].iter().any(|&kind| holds(kind, Description)),
        Feature::EmptySelectionSets => is_empty(SelectionSet),
        Feature::SchemaDefinitions => has(SchemaDefinition),
        Feature::SchemaDescriptions => holds(SchemaDefinition, Description),
        Feature::SchemaExtensions => has(SchemaExtension),
        Feature::TypeExtensions => tree.root().children().any(|node| node.kind().to_string().ends_with("TypeExtension")),
        Feature::Descriptions => has(Description),
        Feature::ImplementsInterfaces => [ObjectTypeDefinition, ObjectTypeExtension, InterfaceTypeDefinition].iter().any(|&kind| holds(kind, NamedType)),
        Feature::InterfaceHierarchies => holds(InterfaceTypeDefinition, NamedType) || holds(InterfaceTypeExtension, NamedType),
        Feature::LeadingSeparators => pair(&|left, right| &text[left.range.clone()] == "=" && &text[right.range.clone()] == "|"),
        Feature::BodilessTypes => any(ObjectTypeDefinition, &|node| node.child(FieldDefinition).is_none()),
        Feature::DirectiveDefinitions => has(DirectiveDefinition),
        Feature::RepeatableDirectives => has(Repeatable),
        Feature::FragmentArguments => holds(FragmentSpread, Argument) || holds(FragmentDefinition, VariableDefinition),
        Feature::DirectiveAdditions => has(DirectiveExtension) || holds(DirectiveDefinition, Directive) || any(Location, &|node| DRAFT_DIRECTIVE_LOCATIONS.contains(&node.text())),
        Feature::DefaultValues => [InputValueDefinition, VariableDefinition].iter().any(|&kind| any(kind, &|node| node.children().any(|child| child.kind().is_value() && child.kind() != Variable))),
        Feature::ListTypes => has(ListType),
        Feature::NonNullTypes => has(NonNullType),
        Feature::LargeIntegers => any(IntValue, &|node| node.text().parse::<i32>().is_err()),
        Feature::Floats => has(FloatValue),
        Feature::Exponents => number(&|text| text.contains(['e', 'E'])),
        Feature::ExtremeFloats => any(FloatValue, &|node| node.text().len() > 17 || node.text().parse::<f64>().unwrap().is_infinite()),
        Feature::NegativeZero => number(&|text| text == "-0" || text == "-0.0"),
        Feature::Nulls => has(NullValue),
        Feature::Lists => has(ListValue),
        Feature::Objects => has(ObjectValue),
        Feature::EmptyCollections => is_empty(ListValue) || is_empty(ObjectValue),
        Feature::SimpleEscapes => escapes(text).any(|escape| !escape.starts_with('u')),
        Feature::UnicodeEscapes => escapes(text).filter_map(code_unit).any(|unit| !(0xD800..0xE000).contains(&unit)),
        Feature::SurrogatePairs => escapes(text).filter_map(code_unit).any(|unit| (0xD800..0xE000).contains(&unit)),
        Feature::LoneSurrogates => parse(text, Goal::Document, Edition::Draft).is_err(),
        Feature::VariableWidthEscapes => escapes(text).any(|escape| escape.starts_with("u{")),
        Feature::ControlCharacters => text.contains(|c| c < ' ' && !matches!(c, '\t' | '\n' | '\r')),
        Feature::NonAsciiCharacters => text.contains(|c: char| ('\u{80}'..='\u{FFFF}').contains(&c) && !c.is_whitespace() && c != '\u{FEFF}'),
        Feature::SupplementaryCharacters => text.contains(|c| c > '\u{FFFF}'),
        Feature::UnicodeSpaces => text.contains(|c: char| c.is_whitespace() && !c.is_ascii()),
        Feature::BlockStrings => block(&|_| true),
        Feature::MultilineBlockStrings => block(&|text| text.contains(['\n', '\r'])),
        Feature::EscapedTripleQuotes => block(&|text| text.contains("\\\"\"\"")),
        Feature::KeywordNames => name(&|name| keywords.contains(&name)),
        Feature::KeywordPrefixes => name(&|name| keywords.iter().any(|&keyword| name != keyword && name.starts_with(keyword))),
        Feature::IntrospectionNames => name(&|name| ["__typename", "__schema", "__type"].contains(&name)),
        Feature::RepeatedNames => tree.nodes().any(repeats_a_name),
        Feature::Comments => lexemes(text, LexemeKind::Comment).next().is_some(),
        Feature::Commas => lexemes(text, LexemeKind::Space).any(|space| space.contains(',')),
        Feature::ByteOrderMarks => text.contains('\u{FEFF}'),
        Feature::CarriageReturns => text.contains('\r'),
        Feature::TouchingTokens => pair(&|left, right| left.range.end == right.range.start && [left, right].iter().all(|token| !matches!(token.kind, LexemeKind::Punctuator(_)))),
        Feature::IgnoredAnywhere => pair(&|left, right| matches!(left.kind, LexemeKind::Punctuator(b'$' | b'@')) && left.range.end < right.range.start),
        Feature::LongTokens => scan(text.as_bytes()).any(|lexeme| lexeme.range.len() >= 1024),
        Feature::DeepNesting => text.contains("[[[[[[[[[["),
        _ => panic!("no test tells whether a document shows {feature}"),
    }
}

#[test]
fn each_feature_is_present_when_on_and_absent_when_off() {
    let editions = [Edition::Draft, Edition::October2021].map(|edition| {
        let options = Options::default().with_edition(edition);
        (documents(&options, 1000), options)
    });
    for &feature in Feature::ALL {
        let (all_on, options) = editions
            .iter()
            .find(|(_, options)| options.allows(feature))
            .unwrap();
        let example = |documents: &[(String, Tree)]| {
            documents
                .iter()
                .find(|(text, tree)| shows(feature, text, tree))
                .map(|(text, _)| text.clone())
        };
        assert!(example(all_on).is_some(), "{feature} never occurs");
        assert_eq!(
            example(&documents(&options.clone().without(feature), 200)),
            None,
            "{feature}"
        );
    }
}

#[test]
fn features_go_by_kebab_case_names() {
    assert_eq!(
        "variable-directives".parse(),
        Ok(Feature::VariableDirectives)
    );
}
