//! A schema's types, with their extensions merged in.

use std::collections::BTreeMap;

/// What an engine with no SDL reader is built from.
#[derive(Debug)]
pub struct Model {
    /// All but the five built-in scalars and the types of introspection.
    pub types: BTreeMap<String, Type>,
    pub query: String,
    pub mutation: Option<String>,
}

#[derive(Debug)]
pub enum Type {
    Scalar,
    Enum {
        /// In the order of their names.
        values: Vec<String>,
    },
    Object {
        interfaces: Vec<String>,
        fields: Vec<Field>,
    },
    Interface {
        interfaces: Vec<String>,
        fields: Vec<Field>,
    },
    Union {
        members: Vec<String>,
    },
    Input {
        fields: Vec<InputValue>,
        is_one_of: bool,
    },
}

#[derive(Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub arguments: Vec<InputValue>,
    pub ty: TypeRef,
}

#[derive(Debug, PartialEq)]
pub struct InputValue {
    pub name: String,
    pub ty: TypeRef,
    /// Not yet coerced: see [`Model::default_of`].
    pub written_default: Option<serde_json::Value>,
}

#[derive(Debug)]
pub struct Directive {
    pub name: String,
    pub arguments: Vec<InputValue>,
    /// Such as `FIELD`.
    pub locations: Vec<String>,
    pub is_repeatable: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TypeRef {
    Named(String),
    List(Box<TypeRef>),
    NonNull(Box<TypeRef>),
}

impl Type {
    /// Whether it has fields to select.
    pub fn is_composite(&self) -> bool {
        matches!(
            self,
            Self::Object { .. } | Self::Interface { .. } | Self::Union { .. }
        )
    }

    /// Those of an object type or an interface.
    pub fn fields(&self) -> &[Field] {
        match self {
            Self::Object { fields, .. } | Self::Interface { fields, .. } => fields,
            _ => &[],
        }
    }

    /// Those that it declares that it implements.
    pub fn interfaces(&self) -> &[String] {
        match self {
            Self::Object { interfaces, .. } | Self::Interface { interfaces, .. } => interfaces,
            _ => &[],
        }
    }
}

impl InputValue {
    pub fn is_required(&self) -> bool {
        self.ty.is_non_null() && self.written_default.is_none()
    }
}

impl TypeRef {
    /// The name inside all its wrappers.
    pub fn name(&self) -> &str {
        match self {
            Self::Named(name) => name,
            Self::List(inner) | Self::NonNull(inner) => inner.name(),
        }
    }

    pub fn is_non_null(&self) -> bool {
        matches!(self, Self::NonNull(_))
    }

    pub fn nullable(&self) -> &Self {
        match self {
            Self::NonNull(inner) => inner,
            _ => self,
        }
    }
}

impl std::fmt::Display for TypeRef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Named(name) => f.write_str(name),
            Self::List(item) => write!(f, "[{item}]"),
            Self::NonNull(inner) => write!(f, "{inner}!"),
        }
    }
}

impl Model {
    pub fn field(&self, type_name: &str, name: &str) -> Option<&Field> {
        let fields = self.types.get(type_name)?.fields();
        fields.iter().find(|field| field.name == name)
    }

    pub fn is_union(&self, name: &str) -> bool {
        matches!(self.types.get(name), Some(Type::Union { .. }))
    }

    /// The object types that may stand for `name`, in the order of their names.
    pub fn possible_types(&self, name: &str) -> Vec<&str> {
        let members = match self.types.get(name) {
            Some(Type::Union { members }) => members.as_slice(),
            _ => &[],
        };
        let fits = |(object, ty): &(&String, &Type)| {
            matches!(ty, Type::Object { interfaces, .. }
                if *object == name || members.contains(object) || interfaces.iter().any(|it| it == name))
        };
        let objects = self.types.iter().filter(fits);
        objects.map(|(object, _)| object.as_str()).collect()
    }
}
