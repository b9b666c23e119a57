//! The wiring's values as Juniper resolves them. Selection sets and lists are left to Juniper's
//! own code, and abstract types follow what its macros generate.

use gqlconform_wiring::{Leaf, Position, TypeRef, Value, pause};
use juniper::{
    Arguments, BoxFuture, ExecutionResult, Executor, GraphQLValue, GraphQLValueAsync, Selection,
};

use super::super::juniper_api::{Name, name};
use super::Context;
use super::input::read_arguments;
use super::meta::Info;

/// An object, seen as its own type or as an abstract one.
pub struct Composite {
    seen_as: Name,
    type_name: Name,
    /// A root's is in the request's context.
    position: Option<Position>,
}

impl Composite {
    pub fn root(type_name: &str) -> Self {
        Self {
            seen_as: name(type_name),
            type_name: name(type_name),
            position: None,
        }
    }
}

impl GraphQLValue for Composite {
    type Context = Context;
    type TypeInfo = Info;

    fn type_name(&self, _: &Info) -> Option<Name> {
        Some(self.seen_as.clone())
    }

    fn concrete_type_name(&self, _: &Context, _: &Info) -> String {
        self.type_name.to_string()
    }
}

impl GraphQLValueAsync for Composite {
    fn resolve_field_async<'a>(
        &'a self,
        info: &'a Info,
        name: &'a str,
        arguments: &'a Arguments,
        executor: &'a Executor<Context>,
    ) -> BoxFuture<'a, ExecutionResult> {
        Box::pin(async move {
            let context = executor.context();
            let model = &context.model;
            let parent = self.position.as_ref().unwrap_or(&context.root);
            let field = model.field(&self.type_name, name).ok_or("no such field")?;
            let arguments = read_arguments(model, &field.arguments, arguments)?;
            pause(parent, name).await;
            let value = model.resolve(&self.type_name, parent, name, &arguments)?;
            let resolved = Resolved::new(&field.ty, value, context);
            executor.resolve_async(info, &resolved).await
        })
    }

    fn resolve_into_type_async<'a>(
        &'a self,
        info: &'a Info,
        _: &str,
        selection_set: Option<&'a [Selection<'a>]>,
        executor: &'a Executor<'a, 'a, Context>,
    ) -> BoxFuture<'a, ExecutionResult> {
        if self.seen_as == self.type_name {
            return self.resolve_async(info, selection_set, executor);
        }
        let concrete = Self {
            seen_as: self.type_name.clone(),
            type_name: self.type_name.clone(),
            position: self.position.clone(),
        };
        Box::pin(async move { executor.resolve_async(info, &concrete).await })
    }
}

enum Resolved {
    Ready(juniper::Value),
    Composite(Composite),
    List(Vec<Resolved>),
}

impl Resolved {
    fn new(ty: &TypeRef, value: Value, context: &Context) -> Self {
        let inexpressible = |why| {
            let _ = context.inexpressible.set(why);
            Self::Ready(juniper::Value::Null)
        };
        match (value, ty.nullable()) {
            (Value::Null, _) if ty.is_non_null() => {
                inexpressible("a Rust type that is non-null to Juniper cannot hold a null")
            }
            (Value::Null, _) => Self::Ready(juniper::Value::Null),
            (Value::Leaf(leaf), _) => Self::Ready(match leaf {
                Leaf::Int(number) => juniper::Value::scalar(number),
                Leaf::Float(number) => juniper::Value::scalar(number),
                Leaf::Boolean(truth) => juniper::Value::scalar(truth),
                Leaf::Text(text) | Leaf::Enum(text) => juniper::Value::scalar(text),
                Leaf::Unfit(_) => return inexpressible("a Rust type cannot hold an unfit value"),
            }),
            (Value::List(items), TypeRef::List(item)) => {
                let items = items.into_iter();
                Self::List(items.map(|it| Self::new(item, it, context)).collect())
            }
            (Value::Object(object), TypeRef::Named(declared)) => Self::Composite(Composite {
                seen_as: name(declared),
                type_name: name(&object.type_name),
                position: Some(object.position),
            }),
            _ => unreachable!("the wiring's values have the shape of their types"),
        }
    }
}

impl GraphQLValue for Resolved {
    type Context = Context;
    type TypeInfo = Info;

    fn type_name(&self, _: &Info) -> Option<Name> {
        None
    }
}

impl GraphQLValueAsync for Resolved {
    fn resolve_async<'a>(
        &'a self,
        info: &'a Info,
        selection_set: Option<&'a [Selection]>,
        executor: &'a Executor<Context>,
    ) -> BoxFuture<'a, ExecutionResult> {
        match self {
            Self::Ready(value) => Box::pin(std::future::ready(Ok(value.clone()))),
            Self::Composite(object) => object.resolve_async(info, selection_set, executor),
            Self::List(items) => items.resolve_async(info, selection_set, executor),
        }
    }
}
