//! A federated graph before it is written as subgraphs or as a supergraph.
//!
//! It has a main subgraph, and a partner that holds whatever the main one leaves to another.

use super::field_set::FieldSet;
use crate::type_kind::TypeKind;

pub(super) const MAIN: &str = "main";
pub(super) const PARTNER: &str = "partner";

/// How the main subgraph stands to a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// No other subgraph has it.
    Sole,
    /// Both define it.
    Shared,
    /// `@external` on the whole type.
    External,
    /// `extend type`.
    Extension,
    /// `@extends`.
    Extends,
    /// `@interfaceObject`: the partner knows it as an interface.
    InterfaceObject,
}

/// How the main subgraph stands to a field.
pub(super) enum Role {
    Own,
    /// Both resolve it: it is part of a key, or of a type that both define.
    Common,
    /// The partner resolves it.
    External,
    Requires(FieldSet),
    Provides(FieldSet),
    Overrides,
    /// A list, or an object with these lists in it.
    Sized(Vec<String>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Accessible,
    Inaccessible,
}

pub(super) struct Definition {
    pub kind: TypeKind,
    pub name: String,
    pub standing: Standing,
    pub access: Access,
    pub keys: Vec<FieldSet>,
    pub interface: Option<String>,
    pub members: Vec<Member>,
}

/// A field, an argument, an enum value or a member of a union. The last two have no type.
pub(super) struct Member {
    pub name: String,
    pub arguments: Vec<Member>,
    pub ty: Option<String>,
    pub role: Role,
    pub access: Access,
}

impl Definition {
    pub fn new(kind: TypeKind, name: String, members: Vec<Member>) -> Self {
        Self {
            kind,
            name,
            standing: Standing::Sole,
            access: Access::Accessible,
            keys: Vec::new(),
            interface: None,
            members,
        }
    }

    /// The definition's text from its parts. Each of `directives` starts with a space.
    pub fn write(&self, keyword: &str, directives: &str, members: &[String]) -> String {
        let implements = match &self.interface {
            Some(interface) => format!(" implements {interface}"),
            None => String::new(),
        };
        let body = match self.kind {
            TypeKind::Scalar => String::new(),
            TypeKind::Union => format!(" = {}", members.join(" | ")),
            _ => format!(" {{\n  {}\n}}", members.join("\n  ")),
        };
        format!("{keyword} {}{implements}{directives}{body}\n", self.name)
    }
}

impl Member {
    pub fn untyped(name: String) -> Self {
        Self {
            name,
            arguments: Vec::new(),
            ty: None,
            role: Role::Own,
            access: Access::Accessible,
        }
    }

    pub fn new(name: String, ty: String, role: Role) -> Self {
        Self {
            ty: Some(ty),
            role,
            ..Self::untyped(name)
        }
    }

    /// The member's text up to its directives.
    pub fn write(&self, arguments: &[String]) -> String {
        match (&self.ty, arguments) {
            (None, _) => self.name.clone(),
            (Some(ty), []) => format!("{}: {ty}", self.name),
            (Some(ty), _) => format!("{}({}): {ty}", self.name, arguments.join(", ")),
        }
    }

    pub fn is_in_partner(&self) -> bool {
        matches!(self.role, Role::Common | Role::External | Role::Overrides)
    }
}
