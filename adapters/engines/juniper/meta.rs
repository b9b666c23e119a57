//! Registers a schema's types, as Juniper's macros do for Rust types.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use gqlconform_wiring::{About, Field, InputValue, Literal, Sdl, Type, TypeRef};
use juniper::meta::{self, DeprecationStatus, EnumValue, InputObjectMeta, ScalarMeta};
use juniper::{DefaultScalarValue, ID};

use super::super::juniper_api::{self as api, Argument, MetaType, Registry};
use super::enums;
use super::input::{AnyObject, OneOf, Unread};
use super::output::Composite;

/// Which of the schema's types to register.
pub struct Info {
    pub sdl: Arc<Sdl>,
    pub name: String,
    /// What the schema has and this release has no way to say.
    pub inexpressible: Arc<OnceLock<&'static str>>,
}

/// The types of `meta` have a method of this name, and no trait for it.
macro_rules! described {
    ($item:expr, $about:expr) => {
        ($about.description.into_iter()).fold($item, |item, text| item.description(text))
    };
}

/// Stands in for the methods that releases before 0.18 lack.
#[allow(dead_code, reason = "a type's own method comes first")]
trait Lacking: Sized {
    fn one_of(self) -> Option<Self> {
        None
    }

    fn deprecated(self, _: Option<&str>) -> Option<Self> {
        None
    }
}

impl<T> Lacking for T {}

fn status(about: About<'_>) -> DeprecationStatus {
    (about.deprecation).map_or(DeprecationStatus::Current, |it| {
        DeprecationStatus::Deprecated(Some(it.into()))
    })
}

impl Info {
    pub fn of(&self, name: &str) -> Self {
        Self {
            sdl: Arc::clone(&self.sdl),
            name: name.into(),
            inexpressible: Arc::clone(&self.inexpressible),
        }
    }

    pub fn meta<'r>(&self, registry: &mut Registry<'r>) -> MetaType<'r> {
        let (sdl, name) = (&self.sdl, self.name.as_str());
        if name == sdl.query {
            // Nothing else leads to an object type that only an interface stands for.
            for name in sdl.types.keys() {
                self.named(name, registry);
            }
        }
        let about = sdl.about(&[name]);
        match sdl.types.get(name) {
            Some(Type::Scalar) => {
                let scalar = ScalarMeta::new::<Unread>(Cow::<str>::Owned(name.into()));
                let scalar = (about.specified_by.into_iter())
                    .fold(scalar, |it, url| it.specified_by_url(url.to_owned()));
                described!(scalar, about).into_meta()
            }
            Some(Type::Enum { values }) => {
                let value = |value: &String| {
                    let about = sdl.about(&[name, value]);
                    EnumValue {
                        deprecation_status: status(about),
                        ..described!(EnumValue::new(value.as_str()), about)
                    }
                };
                let values: Vec<_> = values.iter().map(value).collect();
                let meta = enums::meta(sdl, name, &values, about.description);
                self.expressed(meta, "it has too many enums", registry)
            }
            Some(Type::Input { fields, is_one_of }) => {
                let fields = self.arguments(&[name], fields, registry);
                let input: Option<InputObjectMeta<DefaultScalarValue>> = match is_one_of {
                    true => InputObjectMeta::new::<OneOf>(Cow::<str>::Owned(name.into()), &fields)
                        .one_of()
                        .into(),
                    false => Some(InputObjectMeta::new::<AnyObject>(
                        Cow::<str>::Owned(name.into()),
                        &fields,
                    )),
                };
                let meta = input.map(|it| described!(it, about).into_meta());
                self.expressed(meta, "this release has no `@oneOf`", registry)
            }
            Some(Type::Union { members }) => {
                let members = self.all_named(members, registry);
                described!(
                    registry.build_union_type::<Composite>(self, &members),
                    about
                )
                .into_meta()
            }
            Some(Type::Interface { interfaces, fields }) => {
                let interfaces = self.all_named(interfaces, registry);
                let fields = self.fields(fields, registry);
                let interface = registry.build_interface_type::<Composite>(self, &fields);
                described!(interface.interfaces(&interfaces), about).into_meta()
            }
            Some(Type::Object { interfaces, fields }) => {
                let interfaces = self.all_named(interfaces, registry);
                let fields = self.fields(fields, registry);
                let object = registry.build_object_type::<Composite>(self, &fields);
                described!(object.interfaces(&interfaces), about).into_meta()
            }
            None => registry
                .build_object_type::<Composite>(self, &[])
                .into_meta(),
        }
    }

    /// Without `meta`, something must still stand under the type's name.
    fn expressed<'r>(
        &self,
        meta: Option<MetaType<'r>>,
        why_not: &'static str,
        registry: &mut Registry<'r>,
    ) -> MetaType<'r> {
        meta.unwrap_or_else(|| {
            let _ = self.inexpressible.set(why_not);
            registry
                .build_object_type::<Composite>(self, &[])
                .into_meta()
        })
    }

    /// Registers the type, and gives it as nullable.
    fn named<'r>(&self, name: &str, registry: &mut Registry<'r>) -> api::Type<'r> {
        match name {
            "Int" => registry.get_type::<i32>(&()),
            "Float" => registry.get_type::<f64>(&()),
            "Boolean" => registry.get_type::<bool>(&()),
            "String" => registry.get_type::<String>(&()),
            "ID" => registry.get_type::<ID>(&()),
            _ => registry.get_type::<Composite>(&self.of(name)),
        };
        api::nullable(name)
    }

    fn all_named<'r>(&self, names: &[String], registry: &mut Registry<'r>) -> Vec<api::Type<'r>> {
        let types = names.iter().map(|name| self.named(name, registry));
        types.collect()
    }

    fn type_of<'r>(&self, ty: &TypeRef, registry: &mut Registry<'r>) -> api::Type<'r> {
        match ty {
            TypeRef::Named(name) => self.named(name, registry),
            TypeRef::List(item) => api::list(self.type_of(item, registry)),
            TypeRef::NonNull(inner) => api::non_null(self.type_of(inner, registry)),
        }
    }

    fn fields<'r>(&self, fields: &[Field], registry: &mut Registry<'r>) -> Vec<api::Field<'r>> {
        let field = |field: &Field| {
            let path = [self.name.as_str(), &field.name];
            let about = self.sdl.about(&path);
            meta::Field {
                name: field.name.as_str().into(),
                description: about.description.map(Into::into),
                arguments: Some(self.arguments(&path, &field.arguments, registry))
                    .filter(|it| !it.is_empty()),
                field_type: self.type_of(&field.ty, registry),
                deprecation_status: status(about),
            }
        };
        fields.iter().map(field).collect()
    }

    fn arguments<'r>(
        &self,
        holder: &[&str],
        definitions: &[InputValue],
        registry: &mut Registry<'r>,
    ) -> Vec<Argument<'r>> {
        let argument = |definition: &InputValue| {
            let about = self.sdl.about(&[holder, &[&definition.name]].concat());
            let bare = Argument::new(
                definition.name.as_str(),
                self.type_of(&definition.ty, registry),
            );
            let argument = Argument {
                default_value: self.sdl.literal_default(definition).map(value_of),
                ..described!(bare, about)
            };
            let argument: Option<Argument> = match about.deprecation {
                Some(reason) => argument.deprecated(Some(reason)).into(),
                None => Some(argument),
            };
            argument.or_else(|| {
                let _ = self
                    .inexpressible
                    .set("this release deprecates no argument or input field");
                None
            })
        };
        definitions.iter().filter_map(argument).collect()
    }
}

fn value_of(literal: Literal) -> juniper::InputValue {
    use juniper::{InputValue, Spanning};
    match literal {
        Literal::Plain(json) => serde_json::from_value(json).expect("any JSON is an input value"),
        Literal::Enum(name) => InputValue::Enum(name),
        Literal::List(items) => InputValue::list(items.into_iter().map(value_of).collect()),
        Literal::Object(fields) => {
            let field = |(name, it)| (Spanning::unlocated(name), Spanning::unlocated(value_of(it)));
            InputValue::Object(fields.into_iter().map(field).collect())
        }
    }
}
