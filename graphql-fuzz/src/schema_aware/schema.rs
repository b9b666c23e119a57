//! The reference's schema with its types numbered, so that a walk can draw one at random and follow
//! a reference without a look-up.

use crate::type_kind::TypeKind;

/// A schema to generate against. [`Schema::parse`] makes one.
#[derive(Clone, Debug)]
pub struct Schema {
    pub(super) types: Vec<Type>,
    pub(super) directives: Vec<Directive>,
    pub(super) roots: Vec<(OperationType, TypeId)>,
    /// `__schema` and `__type`.
    pub(super) meta_fields: Vec<Field>,
    /// A name that nothing in the schema has.
    pub(super) missing_name: String,
}

pub(super) type TypeId = usize;

/// The built-in scalars come first, in the reference's order.
pub(super) const INT: TypeId = 0;
pub(super) const FLOAT: TypeId = 1;
pub(super) const STRING: TypeId = 2;
pub(super) const BOOLEAN: TypeId = 3;
pub(super) const ID: TypeId = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum OperationType {
    Query,
    Mutation,
    Subscription,
}

impl OperationType {
    pub const ALL: [Self; 3] = [Self::Query, Self::Mutation, Self::Subscription];

    pub fn default_type_name(self) -> &'static str {
        match self {
            Self::Query => "Query",
            Self::Mutation => "Mutation",
            Self::Subscription => "Subscription",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Type {
    pub name: String,
    pub kind: TypeKind,
    pub fields: Vec<Field>,
    pub input_fields: Vec<InputValue>,
    pub enum_values: Vec<String>,
    /// The object types that a value of this type may have.
    pub possible_types: Vec<TypeId>,
    /// The interfaces that it implements, and the unions that it is in.
    pub supertypes: Vec<TypeId>,
    pub is_one_of: bool,
    /// How many input objects and lists lie within each other in its least value.
    pub height: usize,
}

impl Type {
    pub fn new(name: String, kind: TypeKind) -> Self {
        Self {
            name,
            kind,
            fields: Vec::new(),
            input_fields: Vec::new(),
            enum_values: Vec::new(),
            possible_types: Vec::new(),
            supertypes: Vec::new(),
            is_one_of: false,
            height: 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Field {
    pub name: String,
    pub arguments: Vec<InputValue>,
    pub ty: TypeRef,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct InputValue {
    pub name: String,
    pub ty: TypeRef,
    pub has_default: bool,
}

impl InputValue {
    pub fn is_required(&self) -> bool {
        self.ty.is_non_null() && !self.has_default
    }
}

#[derive(Clone, Debug)]
pub(super) struct Directive {
    pub name: String,
    pub arguments: Vec<InputValue>,
    pub locations: Vec<String>,
    pub is_repeatable: bool,
}

impl Directive {
    pub fn may_stand_at(&self, location: &str) -> bool {
        self.locations.iter().any(|it| it == location)
    }
}

/// A named type in its wrappers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TypeRef {
    pub named: TypeId,
    pub lists: u8,
    /// One bit for each level that is non-null, the outermost lowest.
    non_null: u64,
}

impl TypeRef {
    pub fn named(named: TypeId) -> Self {
        Self {
            named,
            lists: 0,
            non_null: 0,
        }
    }

    pub fn is_non_null(self) -> bool {
        self.non_null & 1 == 1
    }

    pub fn non_null(mut self) -> Self {
        self.non_null |= 1;
        self
    }

    pub fn nullable(mut self) -> Self {
        self.non_null &= !1;
        self
    }

    pub fn list(mut self) -> Self {
        self.lists += 1;
        self.non_null <<= 1;
        self
    }

    /// The type of the items, if this is a list.
    pub fn item(mut self) -> Option<Self> {
        self.lists = self.lists.checked_sub(1)?;
        self.non_null >>= 1;
        Some(self)
    }
}

impl Schema {
    pub(super) fn root(&self, operation: OperationType) -> Option<TypeId> {
        let root = self.roots.iter().rfind(|(it, _)| *it == operation);
        root.map(|(_, ty)| *ty)
    }

    pub(super) fn kind_of(&self, ty: TypeRef) -> TypeKind {
        self.types[ty.named].kind
    }

    pub(super) fn spell(&self, ty: TypeRef) -> String {
        let mark = if ty.is_non_null() { "!" } else { "" };
        match ty.item() {
            Some(item) => format!("[{}]{mark}", self.spell(item)),
            None => format!("{}{mark}", self.types[ty.named].name),
        }
    }

    /// The height of the least value that is not null. A list may be empty, so its items add none.
    pub(super) fn height_of(&self, ty: TypeRef) -> usize {
        match ty.lists {
            0 => self.types[ty.named].height,
            lists => lists.into(),
        }
    }
}
