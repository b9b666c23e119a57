//! The resolvers of `docs/wiring.md`: what each field of any schema resolves to.

mod constant;
mod echo;

use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::Poll;

use crate::schema::{Model, Type, TypeRef};

/// Coerced arguments, or an input object's fields.
pub type Arguments = serde_json::Map<String, serde_json::Value>;

/// Which resolvers a service has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wiring {
    /// Ours, whose values show their paths and arguments.
    #[default]
    Echo,
    /// Those of the graphql-conformance project, whose values depend on their types alone.
    Constant,
}

/// The words that a field's name can end in, each with what it makes a resolver do.
pub const WORDS: [(&str, &str); 7] = [
    ("error", "raises an error"),
    ("null", "returns null"),
    ("empty", "returns an empty list"),
    ("hole", "returns null for the first item that is no list"),
    ("gap", "returns null for the first inner list"),
    (
        "unfit",
        "returns 2147483648 for an `Int`, and no value of an enum",
    ),
    ("slow", "yields once before it returns"),
];

/// Lists below this many others have one item, or responses would double with every level.
const DOUBLING_LISTS: usize = 3;

/// The way from the root to a value.
#[derive(Clone, Debug, Default)]
pub struct Position {
    path: String,
    lists: usize,
    /// The sum of the path's list indexes.
    n: usize,
    /// Only a root has it.
    mutations_run: Option<Arc<AtomicU32>>,
}

#[derive(Clone, Debug)]
pub struct Object {
    pub type_name: String,
    pub position: Position,
}

#[derive(Debug)]
pub enum Value {
    Null,
    Leaf(Leaf),
    Object(Object),
    List(Vec<Value>),
}

#[derive(Debug)]
pub enum Leaf {
    Int(i32),
    Float(f64),
    Boolean(bool),
    /// A `String`, an `ID` or a custom scalar.
    Text(String),
    Enum(String),
    /// What the field's `Int` or enum type does not allow.
    Unfit(serde_json::Value),
}

impl Object {
    /// An object of another [resolver](crate::execution::Resolver), which knows it by its number.
    pub fn numbered(type_name: &str, number: usize) -> Self {
        Self {
            type_name: type_name.to_owned(),
            position: Position {
                n: number,
                ..Position::default()
            },
        }
    }

    pub fn number(&self) -> usize {
        self.position.n
    }
}

impl Position {
    pub fn root() -> Self {
        Self {
            mutations_run: Some(Arc::default()),
            ..Self::default()
        }
    }

    fn then(&self, step: &str) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self {
            path: format!("{}{dot}{step}", self.path),
            mutations_run: None,
            ..*self
        }
    }

    fn item(&self, index: usize) -> Self {
        Self {
            lists: self.lists + 1,
            n: self.n + index,
            ..self.then(&index.to_string())
        }
    }

    /// Whether a field of this name departs from the usual here, in the way that `word` says.
    pub fn obeys(&self, field: &str, word: &str) -> bool {
        self.n.is_multiple_of(2) && field.ends_with(word)
    }

    fn choose<'a, T>(&self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.n.checked_rem(choices.len())?)
    }
}

/// Yields to the executor once if the field is a slow one. An asynchronous resolver awaits this
/// before it calls [`Model::resolve`].
pub async fn pause(parent: &Position, field: &str) {
    let mut is_due = parent.obeys(field, "slow");
    poll_fn(|context| {
        if !std::mem::take(&mut is_due) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

/// One call of a resolver.
struct Call<'a> {
    model: &'a Model,
    field: &'a str,
    /// The arguments as JSON, or nothing if the field defines none.
    echo: String,
}

impl Model {
    /// The value of the field `name` of the object type `type_name`, or the error to raise.
    pub fn resolve(
        &self,
        type_name: &str,
        parent: &Position,
        name: &str,
        arguments: &Arguments,
    ) -> Result<Value, &'static str> {
        let field = self.field(type_name, name).ok_or("no such field")?;
        let position = match &parent.mutations_run {
            Some(count) if self.mutation.as_deref() == Some(type_name) => {
                let turn = count.fetch_add(1, Ordering::Relaxed) + 1;
                parent.then(&format!("{name}#{turn}"))
            }
            _ => parent.then(name),
        };
        if position.obeys(name, "error") {
            return Err("the resolver raised an error");
        }
        if position.obeys(name, "null") {
            return Ok(Value::Null);
        }
        let call = Call {
            model: self,
            field: name,
            echo: match field.arguments.as_slice() {
                [] => String::new(),
                definitions => self.echo(definitions, arguments).to_string(),
            },
        };
        Ok(call.value(&field.ty, position))
    }
}

impl Call<'_> {
    fn value(&self, ty: &TypeRef, position: Position) -> Value {
        match ty {
            TypeRef::NonNull(inner) => self.value(inner, position),
            TypeRef::List(item) => self.list(item, &position),
            TypeRef::Named(name) => self.named(name, position).unwrap_or(Value::Null),
        }
    }

    fn list(&self, item: &TypeRef, position: &Position) -> Value {
        let length = match position.lists {
            _ if position.obeys(self.field, "empty") => 0,
            ..DOUBLING_LISTS => 2,
            _ => 1,
        };
        let nulled_by = match item.nullable() {
            TypeRef::List(_) => "gap",
            _ => "hole",
        };
        let items = (0..length).map(|index| match position.item(index) {
            position if position.obeys(self.field, nulled_by) => Value::Null,
            position => self.value(item, position),
        });
        Value::List(items.collect())
    }

    fn named(&self, name: &str, position: Position) -> Option<Value> {
        let is_unfit = position.obeys(self.field, "unfit");
        let n = position.n;
        Some(Value::Leaf(match (name, self.model.types.get(name)) {
            ("Int", _) if is_unfit => Leaf::Unfit((1_i64 << 31).into()),
            ("Int", _) => Leaf::Int(n as i32),
            ("Float", _) => Leaf::Float(n as f64 + 0.5),
            ("Boolean", _) => Leaf::Boolean(n % 2 == 1),
            ("String", _) => Leaf::Text(position.path + &self.echo),
            ("ID", _) | (_, Some(Type::Scalar)) => Leaf::Text(position.path),
            (_, Some(Type::Enum { .. })) if is_unfit => Leaf::Unfit("__unfit".into()),
            (_, Some(Type::Enum { values })) => Leaf::Enum(position.choose(values)?.clone()),
            _ => {
                let type_name = (*position.choose(&self.model.possible_types(name))?).to_owned();
                return Some(Value::Object(Object {
                    type_name,
                    position,
                }));
            }
        }))
    }
}

impl From<Leaf> for serde_json::Value {
    fn from(leaf: Leaf) -> Self {
        match leaf {
            Leaf::Int(number) => number.into(),
            Leaf::Float(number) => number.into(),
            Leaf::Boolean(truth) => truth.into(),
            Leaf::Text(text) | Leaf::Enum(text) => text.into(),
            Leaf::Unfit(value) => value,
        }
    }
}
