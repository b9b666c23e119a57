//! A case's schema and operation as the reference reads them, and a user's schema as engines get it.

use gqlconform_reference::schema::{Directive, Schema, SchemaError, USUAL_ROOTS, is_built_in_type};
use gqlconform_reference::validation::{Breach, DEEPEST, validate};
use gqlconform_reference::{Edition, Goal, Kind, Tree, parse};

use crate::suites::engines::latest::Latest;
use crate::suites::engines::syntax::Part;
use crate::suites::{Case, Excluded};

/// Calls `judge` with the case's schema, if that is valid. A run of cases reads their schema once.
pub fn with_schema<T>(
    case: &Case,
    judge: impl FnOnce(&Schema) -> Result<T, Excluded>,
) -> Result<T, Excluded> {
    thread_local!(static SCHEMA: Latest<Result<Schema, SchemaError>> = const { Latest::new() });
    let read = || {
        let schema = Schema::read(&case.schema)?;
        schema.errors().into_iter().next().map_or(Ok(schema), Err)
    };
    match &*SCHEMA.with(|it| it.of(&case.schema, read)) {
        Ok(schema) => judge(schema),
        Err(error) => Err(Excluded(format!("the schema is not valid: {error}"))),
    }
}

/// The operation's tree, and how it breaks the rules.
pub fn validated(schema: &Schema, operation: &str) -> Result<(Tree, Vec<Breach>), Excluded> {
    let document = parse(operation, Goal::Document, Edition::default())
        .map_err(|it| Excluded(format!("the operation does not parse: {}", it.describe())))?;
    let breaches = validate(schema, &document)
        .ok_or_else(|| Excluded(format!("the operation nests more than {DEEPEST} deep")))?;
    Ok((document, breaches))
}

/// The tree of an operation that the spec's rules surely allow.
pub fn valid_operation(schema: &Schema, operation: &str) -> Result<Tree, Excluded> {
    let (document, breaches) = validated(schema, operation)?;
    breaches
        .first()
        .map_or(Ok(document), |&it| Err(super::excluded_by(it)))
}

/// The schema to generate against.
pub fn numbered(sdl: &str) -> Result<graphql_fuzz::Schema, SchemaError> {
    graphql_fuzz::Schema::parse(sdl).map_err(|it| SchemaError::new(it.cause, it.offset))
}

/// A user's schema with only what bears on requests, so that no engine refuses it for the rest.
/// Its extensions are folded in, which graphql-tools leaves to its caller.
pub fn usable(sdl: &str) -> Result<String, SchemaError> {
    let schema = Schema::read(sdl)?;
    if let Some(error) = schema.errors().into_iter().find(|it| !it.is_harmless) {
        return Err(error);
    }
    numbered(sdl)?;
    let mut document = Part::of(schema.tree().root());
    document.fold_extensions();
    document.children.retain(|it| match it.kind {
        Kind::SchemaDefinition | Kind::SchemaExtension => false,
        Kind::DirectiveDefinition => Directive::built_in(it.name()).is_none(),
        _ => !is_built_in_type(it.name()),
    });
    document.edit(&mut |part| {
        part.children.retain(|it| match it.kind {
            Kind::Directive => it.name() == "oneOf",
            kind => kind != Kind::Description,
        });
    });
    let roots = USUAL_ROOTS.iter();
    let roots = roots.filter_map(|(kind, _)| Some(format!("{kind}:{}", schema.root(kind)?)));
    let roots = roots.collect::<Vec<_>>().join(" ");
    Ok(format!("schema{{{roots}}} {}", document.print()))
}
