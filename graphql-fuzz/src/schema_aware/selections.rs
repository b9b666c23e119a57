//! Selection sets, fields and fragments.

use super::ValidationRule::FragmentNameUniqueness;
use super::schema::{Field, OperationType, TypeId};
use super::values::Notation::Literal;
use super::walk::{Response, Walk};
use crate::Feature;
use crate::type_kind::TypeKind;

pub(super) const TYPENAME: &str = "__typename";

/// How many fields of a wide type are looked at to find one that fits.
const FIELDS_TRIED: usize = 64;

impl<'s> Walk<'s> {
    pub fn selection_set(&mut self, parent: TypeId) -> String {
        self.nested(|walk| {
            let mut selections = vec![walk.selection(parent)];
            while walk.room > 0 && walk.dice.below(5) < 3 {
                selections.push(walk.selection(parent));
            }
            if let Some(wrong) = walk.wrong_selection(parent) {
                selections.insert(walk.dice.between(0, selections.len()), wrong);
            }
            format!("{{ {} }}", selections.join(" "))
        })
    }

    fn selection(&mut self, parent: TypeId) -> String {
        let odds = match self.schema.types[parent].kind {
            TypeKind::Union => 1,
            TypeKind::Interface => 2,
            _ => 5,
        };
        if self.can_nest()
            && self.dice.one_in(odds)
            && let Some(fragment) = self.any_fragment(parent)
        {
            return fragment;
        }
        if !self.wants(Feature::IntrospectionNames, 12)
            && let Some(field) = self.choose_field(parent)
            && let Some(selection) = self.field(field)
        {
            return selection;
        }
        self.spend(TYPENAME);
        TYPENAME.to_owned() + &self.directives("FIELD", Literal)
    }

    /// A field that can keep to the options, if the type has one.
    pub fn choose_field(&mut self, parent: TypeId) -> Option<&'s Field> {
        let is_query = self.schema.root(OperationType::Query) == Some(parent);
        let fields = if is_query && self.can_nest() && self.wants(Feature::IntrospectionNames, 25) {
            &self.schema.meta_fields
        } else {
            &self.schema.types[parent].fields
        };
        let (before, after) = fields.split_at(self.dice.below(fields.len()));
        after.iter().chain(before).take(FIELDS_TRIED).find(|field| {
            (self.can_nest() || !self.schema.kind_of(field.ty).is_composite())
                && self.can_supply(&field.arguments)
        })
    }

    /// Nothing, if the field needs an alias and may not have one.
    fn field(&mut self, field: &'s Field) -> Option<String> {
        let head = self.field_head(field)?;
        Some(head + &self.directives("FIELD", Literal) + &self.subselection(field))
    }

    /// The alias, name and arguments.
    pub fn field_head(&mut self, field: &'s Field) -> Option<String> {
        let name = &field.name;
        self.spend(name);
        let is_aliased = match self.scope.responses.get(name) {
            Some(Response::Shared(earlier, arguments)) if *earlier == field => {
                let again = format!("{name}{arguments}");
                // Its arguments may be too deep for this place.
                let fits = !again.contains(['[', '{']);
                if fits && !self.wants(Feature::Aliases, 3) {
                    self.spend(&again[name.len()..]);
                    return Some(again);
                }
                true
            }
            Some(_) => true,
            None => self.wants(Feature::Aliases, 6),
        };
        if is_aliased && !self.has(Feature::Aliases) {
            return None;
        }
        let arguments = self.arguments(&field.arguments, Literal);
        if is_aliased {
            return Some(format!("{}: {name}{arguments}", self.alias()));
        }
        let head = format!("{name}{arguments}");
        let response = Response::Shared(field, arguments);
        self.scope.responses.insert(name.clone(), response);
        Some(head)
    }

    /// A response name that nothing else has, or will have.
    pub fn alias(&mut self) -> String {
        loop {
            let alias = self.numbered("a");
            if !self.scope.responses.contains_key(&alias) {
                self.scope
                    .responses
                    .insert(alias.clone(), Response::Exclusive);
                return alias;
            }
        }
    }

    /// The field's selection set with a space before it, if its type needs one.
    pub fn subselection(&mut self, field: &Field) -> String {
        if self.schema.kind_of(field.ty).is_composite() {
            format!(" {}", self.selection_set(field.ty.named))
        } else {
            String::new()
        }
    }

    fn any_fragment(&mut self, parent: TypeId) -> Option<String> {
        if self.wants(Feature::TypelessInlineFragments, 8) {
            let directives = self.directives("INLINE_FRAGMENT", Literal);
            return Some(format!("...{directives} {}", self.selection_set(parent)));
        }
        if self.wants(Feature::Aliases, 4)
            && let Some(fragments) = self.exclusive_fields(parent)
        {
            return Some(fragments);
        }
        let types = &self.schema.types;
        let object = self
            .dice
            .choose(types[parent].possible_types.iter().copied())?;
        let applies = |ty: TypeId| ty == object || types[object].supertypes.contains(&ty);
        if self.wants(Feature::Fragments, 3) {
            let recent = self.scope.fragments.iter().rev().take(8);
            if let Some((name, _)) = self.dice.choose(recent.filter(|(_, ty)| applies(*ty))) {
                let name = name.clone();
                return Some(self.spread(&name));
            }
        }
        let supertype = self.dice.choose(types[object].supertypes.iter().copied());
        let condition = supertype.filter(|_| self.dice.one_in(3)).unwrap_or(object);
        self.fragment(&types[condition].name, |walk, name| {
            let selections = walk.selection_set(condition);
            walk.scope
                .fragments
                .extend(name.map(|it| (it.to_owned(), condition)));
            selections
        })
    }

    /// An inline fragment, or a spread of a new fragment, whose name `selection_set` is then given.
    pub fn fragment(
        &mut self,
        condition: &str,
        selection_set: impl FnOnce(&mut Self, Option<&str>) -> String,
    ) -> Option<String> {
        self.spend(condition);
        let may_be_inline = self.has(Feature::TypedInlineFragments);
        if may_be_inline && !self.wants(Feature::Fragments, 2) {
            let directives = self.directives("INLINE_FRAGMENT", Literal);
            return Some(format!(
                "... on {condition}{directives} {}",
                selection_set(self, None)
            ));
        }
        self.has(Feature::Fragments).then(|| {
            let name = self.numbered("F");
            let selections = selection_set(self, Some(&name));
            self.define_fragment(&name, condition, &selections);
            self.spread(&name)
        })
    }

    pub fn define_fragment(&mut self, name: &str, condition: &str, selection_set: &str) {
        self.spend("fragment F on");
        let description = self.executable_description();
        let directives = self.directives("FRAGMENT_DEFINITION", Literal);
        let text =
            format!("{description}fragment {name} on {condition}{directives} {selection_set}");
        if self.surely_breaks(FragmentNameUniqueness) {
            self.definitions.push(text.clone());
        }
        self.definitions.push(text);
    }

    fn spread(&mut self, name: &str) -> String {
        self.spend(name);
        format!("...{name}{}", self.directives("FRAGMENT_SPREAD", Literal))
    }

    /// Two fields of one shape under one response name, on object types that exclude each other.
    fn exclusive_fields(&mut self, parent: TypeId) -> Option<String> {
        let types = &self.schema.types;
        let objects = types[parent].possible_types.iter().map(|&id| &types[id]);
        let (one, other) = (
            self.dice.choose(objects.clone())?,
            self.dice.choose(objects)?,
        );
        let is_plain = |field: &&Field| {
            !self.schema.kind_of(field.ty).is_composite()
                && !field.arguments.iter().any(|it| it.is_required())
        };
        let first = self.dice.choose(one.fields.iter().filter(is_plain))?;
        let same_shape = other
            .fields
            .iter()
            .filter(is_plain)
            .filter(|it| it.ty == first.ty);
        let second = self.dice.choose(same_shape)?;
        (one.name != other.name && self.has(Feature::TypedInlineFragments)).then(|| {
            let alias = self.alias();
            let text = [(one, first), (other, second)]
                .map(|(ty, field)| format!("... on {} {{ {alias}: {} }}", ty.name, field.name))
                .join(" ");
            self.spend(&text);
            text
        })
    }
}
