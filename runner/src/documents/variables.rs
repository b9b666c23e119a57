//! An operation's variables: those that a user gives, and values for one that comes with none.

use graphql_fuzz::reference::schema::{InputValue, Schema, Type, TypeRef};
use graphql_fuzz::reference::{Syntax, parse};
use graphql_fuzz::{Goal, Kind};
use serde_json::{Map, Value, json};

use super::{Document, Documents};

/// A `@oneOf` object may hold itself, and a variable's type may nest lists without end.
const DEEPEST: usize = 32;

/// The variables that a file or a form holds, as the text that engines get.
pub fn variables_of(text: &str) -> serde_json::Result<String> {
    let json = text.trim_start_matches('\u{FEFF}').trim();
    serde_json::from_str::<Map<_, _>>(json).map(|_| json.to_owned())
}

impl Documents {
    /// Gives the plainest values to each operation that needs variables and has none. Without them
    /// an executor would only refuse it, which says nothing of how it runs the operation.
    pub fn make_up_variables(&mut self, sdl: &str) {
        let Ok(schema) = Schema::read(sdl) else {
            return;
        };
        for document in self.list.iter_mut().filter(|it| it.variables.is_none()) {
            document.variables = variables_for(document, &schema);
            self.with_made_up_variables +=
                document.variables.as_ref().map_or(0, |_| document.copies());
        }
    }
}

fn variables_for(document: &Document, schema: &Schema) -> Option<String> {
    let tree = parse(&document.text, Goal::Executable, Syntax::ANY_EDITION).ok();
    let tree = tree.filter(|it| it.depth() <= graphql_fuzz::reference::validation::DEEPEST)?;
    let wanted = document.operation_name.as_deref();
    let mut operations = tree.root().children_of(Kind::OperationDefinition);
    let operation = operations.find(|it| wanted.is_none() || it.name() == wanted)?;
    let definitions = operation.children_of(Kind::VariableDefinition);
    let definitions: Vec<_> = definitions.map(InputValue::read).collect();
    let values = object_of(definitions.iter().filter(|it| it.is_required()), schema, 0)?;
    (values != json!({})).then(|| values.to_string())
}

fn object_of<'f>(
    fields: impl Iterator<Item = &'f InputValue>,
    schema: &Schema,
    depth: usize,
) -> Option<Value> {
    let member = |it: &InputValue| Some((it.name.clone(), value_of(&it.ty, schema, depth + 1)?));
    fields
        .map(member)
        .collect::<Option<Map<_, _>>>()
        .map(Value::Object)
}

/// `None` if the type is no input type, or has no value within the depth.
fn value_of(ty: &TypeRef, schema: &Schema, depth: usize) -> Option<Value> {
    let name = match ty {
        _ if depth > DEEPEST => return None,
        TypeRef::NonNull(inner) => return value_of(inner, schema, depth),
        // An object may need a list of its own type, which must end somewhere.
        TypeRef::List(_) if depth > 1 => return Some(json!([])),
        TypeRef::List(item) => return Some(json!([value_of(item, schema, depth + 1)?])),
        TypeRef::Named(name) => name.as_str(),
    };
    match (name, schema.named(name)?) {
        ("Int", _) => Some(json!(1)),
        ("Float", _) => Some(json!(1.5)),
        ("Boolean", _) => Some(json!(true)),
        (_, Type::Scalar) => Some(json!("a")),
        (_, Type::Enum { values }) => values.first().map(|it| json!(it)),
        (
            _,
            Type::Input {
                fields,
                is_one_of: true,
            },
        ) => {
            let is_object =
                |it: &&InputValue| matches!(schema.named(it.ty.name()), Some(Type::Input { .. }));
            object_of(
                fields.iter().min_by_key(is_object).into_iter(),
                schema,
                depth,
            )
        }
        (_, Type::Input { fields, .. }) => {
            object_of(fields.iter().filter(|it| it.is_required()), schema, depth)
        }
        _ => None,
    }
}
