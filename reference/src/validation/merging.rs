//! Field Selection Merging.

use std::collections::{BTreeMap, HashSet};

use super::Problem::*;
use crate::schema::TypeRef;
use crate::{Kind, Node, with_room};

use super::{Check, Site};

/// A field, the type that it is selected from, and its own type.
#[derive(Clone, Copy)]
struct Selected<'t> {
    field: Node<'t>,
    parent: &'t str,
    ty: &'t TypeRef,
}

type ByResponseName<'t> = BTreeMap<&'t str, Vec<Selected<'t>>>;

/// The pairs already compared, each with whether its shapes alone had to agree.
type Compared = HashSet<(usize, usize, bool)>;

/// How alike two values, or two fields' arguments, are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Different,
    /// The same but for the order of an object's fields, or the spelling of a number.
    Equivalent,
    Identical,
}

/// Compares the arguments of two fields, or the fields of two objects, by name.
fn likeness_by_name(first: Node<'_>, second: Node<'_>, kind: Kind) -> Likeness {
    let (ours, theirs) = (first.children_of(kind), second.children_of(kind));
    if ours.clone().count() != theirs.clone().count() {
        return Likeness::Different;
    }
    let each = ours.map(|our| {
        let their = theirs
            .clone()
            .find(|it| it.name_or_empty() == our.name_or_empty());
        their.map_or(Likeness::Different, |their| likeness(our, their))
    });
    each.min().unwrap_or(Likeness::Identical)
}

fn likeness(first: Node<'_>, second: Node<'_>) -> Likeness {
    let number = |node: Node<'_>| {
        let is_a_number = matches!(node.kind(), Kind::IntValue | Kind::FloatValue);
        node.text().parse::<f64>().ok().filter(|_| is_a_number)
    };
    if (first.kind(), first.text()) != (second.kind(), second.text()) {
        return match number(first) {
            Some(value) if number(second) == Some(value) => Likeness::Equivalent,
            _ => Likeness::Different,
        };
    }
    if first.children().count() != second.children().count() {
        return Likeness::Different;
    }
    let in_order = first
        .children()
        .zip(second.children())
        .map(|(a, b)| likeness(a, b));
    match in_order.min().unwrap_or(Likeness::Identical) {
        Likeness::Different if first.kind() == Kind::ObjectValue => {
            likeness_by_name(first, second, Kind::ObjectField).min(Likeness::Equivalent)
        }
        in_order => in_order,
    }
}

impl<'t> Check<'t> {
    pub fn merging(&mut self) {
        let mut compared = Compared::new();
        for (set, parent) in std::mem::take(&mut self.selection_sets) {
            for alike in self.collect(set, parent).values() {
                for (at, &first) in alike.iter().enumerate() {
                    for &second in &alike[..at] {
                        self.pair([first, second], false, &mut compared);
                    }
                }
            }
        }
    }

    fn collect(&self, set: Node<'t>, parent: &'t str) -> ByResponseName<'t> {
        let (mut fields, mut visited) = (ByResponseName::new(), HashSet::new());
        let mut waiting = vec![(set, parent)];
        while let Some((set, parent)) = waiting.pop() {
            for selection in set.children() {
                let fragment = match selection.kind() {
                    Kind::Field => {
                        let definition = self.schema.field(parent, selection.name_or_empty());
                        let selected = definition.map(|definition| Selected {
                            field: selection,
                            parent,
                            ty: &definition.ty,
                        });
                        fields
                            .entry(selection.response_name())
                            .or_default()
                            .extend(selected);
                        None
                    }
                    Kind::InlineFragment => Some(selection),
                    _ => (self.fragments.get(selection.name_or_empty()).copied())
                        .filter(|target| visited.insert(target.index())),
                };
                waiting.extend(fragment.and_then(|fragment| {
                    let ty = fragment.type_condition().unwrap_or(parent);
                    Some((fragment.child(Kind::SelectionSet)?, ty))
                }));
            }
        }
        fields
    }

    fn pair(&mut self, [a, b]: [Selected<'t>; 2], shape_only: bool, compared: &mut Compared) {
        let is_an_object = |ty| self.schema.is_object(ty);
        let shape_only =
            shape_only || a.parent != b.parent && is_an_object(a.parent) && is_an_object(b.parent);
        let (first, second) = (a.field.index(), b.field.index());
        if first == second || !compared.insert((first.min(second), first.max(second), shape_only)) {
            return;
        }
        let arguments = likeness_by_name(a.field, b.field, Kind::Argument);
        let is_of_typename = [a, b]
            .iter()
            .any(|it| it.field.name_or_empty() == "__typename");
        let problem = if !shape_only && a.field.name_or_empty() != b.field.name_or_empty() {
            MergedNames
        } else if !shape_only && arguments == Likeness::Different {
            MergedArguments
        } else if !self.have_one_shape(a.ty, b.ty) {
            match is_of_typename {
                true => MergedTypename,
                false => MergedTypes,
            }
        } else {
            if !shape_only && arguments == Likeness::Equivalent {
                self.forbid(MergedSpellings);
            }
            return with_room(|| self.subfields([a, b], shape_only, compared));
        };
        self.forbid(problem);
    }

    fn subfields(&mut self, pair: [Selected<'t>; 2], shape_only: bool, compared: &mut Compared) {
        let [ours, theirs] = pair.map(|it| {
            let set = it.field.child(Kind::SelectionSet);
            set.map(|set| self.collect(set, it.ty.name()))
                .unwrap_or_default()
        });
        self.within(Site::MergedSubfields, |check| {
            for (name, ours) in &ours {
                for &their in theirs.get(name).into_iter().flatten() {
                    ours.iter()
                        .for_each(|&our| check.pair([our, their], shape_only, compared));
                }
            }
        });
    }

    /// SameResponseShape, down to the subfields.
    fn have_one_shape(&self, first: &TypeRef, second: &TypeRef) -> bool {
        match (first, second) {
            (TypeRef::Named(first), TypeRef::Named(second)) => {
                first == second
                    || [first, second]
                        .iter()
                        .all(|ty| self.schema.is_composite(ty))
            }
            (TypeRef::List(first), TypeRef::List(second))
            | (TypeRef::NonNull(first), TypeRef::NonNull(second)) => {
                self.have_one_shape(first, second)
            }
            _ => false,
        }
    }
}
