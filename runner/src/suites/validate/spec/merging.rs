//! Field Selection Merging.

use std::collections::{BTreeMap, HashSet};

use gqlconform_reference::{Kind, Node};
use graphql_fuzz::ValidationRule::FieldSelectionMerging;

use super::types::{name_of, named_type, type_of, wrapped};
use super::{Check, Footing, response_name, type_condition};

/// A field, the type that it is selected from, and its own type.
#[derive(Clone, Copy)]
struct Selected<'t> {
    field: Node<'t>,
    parent: &'t str,
    ty: Node<'t>,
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
        let their = theirs.clone().find(|it| name_of(*it) == name_of(our));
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
                        let definition = self.types.field(parent, name_of(selection));
                        let selected = definition.map(|definition| Selected {
                            field: selection,
                            parent,
                            ty: type_of(definition),
                        });
                        fields
                            .entry(response_name(selection))
                            .or_default()
                            .extend(selected);
                        None
                    }
                    Kind::InlineFragment => Some(selection),
                    _ => (self.fragments.get(name_of(selection)).copied())
                        .filter(|target| visited.insert(target.index())),
                };
                waiting.extend(fragment.and_then(|fragment| {
                    let ty = type_condition(fragment).unwrap_or(parent);
                    Some((fragment.child(Kind::SelectionSet)?, ty))
                }));
            }
        }
        fields
    }

    fn pair(&mut self, [a, b]: [Selected<'t>; 2], shape_only: bool, compared: &mut Compared) {
        let is_an_object = |ty| self.types.kind(ty) == Some(Kind::ObjectTypeDefinition);
        let shape_only =
            shape_only || a.parent != b.parent && is_an_object(a.parent) && is_an_object(b.parent);
        let (first, second) = (a.field.index(), b.field.index());
        if first == second || !compared.insert((first.min(second), first.max(second), shape_only)) {
            return;
        }
        let arguments = likeness_by_name(a.field, b.field, Kind::Argument);
        let is_of_typename = [a, b].iter().any(|it| name_of(it.field) == "__typename");
        let problem = if !shape_only && name_of(a.field) != name_of(b.field) {
            "one response name for two fields"
        } else if !shape_only && arguments == Likeness::Different {
            "one response name for a field with different arguments"
        } else if !self.have_one_shape(a.ty, b.ty) {
            match is_of_typename {
                true => "one response name for `__typename` and a field of another type",
                false => "one response name for fields of different types",
            }
        } else {
            if !shape_only && arguments == Likeness::Equivalent {
                let problem = "one response name for arguments that are spelled differently";
                self.forbid_on(Footing::Unclear, FieldSelectionMerging, problem);
            }
            return self.subfields([a, b], shape_only, compared);
        };
        self.forbid(FieldSelectionMerging, problem);
    }

    fn subfields(&mut self, pair: [Selected<'t>; 2], shape_only: bool, compared: &mut Compared) {
        let [ours, theirs] = pair.map(|it| {
            let set = it.field.child(Kind::SelectionSet);
            set.map(|set| self.collect(set, named_type(it.ty)))
                .unwrap_or_default()
        });
        self.within(" below merged fields", |check| {
            for (name, ours) in &ours {
                for &their in theirs.get(name).into_iter().flatten() {
                    ours.iter()
                        .for_each(|&our| check.pair([our, their], shape_only, compared));
                }
            }
        });
    }

    /// SameResponseShape, down to the subfields.
    fn have_one_shape(&self, first: Node<'_>, second: Node<'_>) -> bool {
        match (first.kind(), second.kind()) {
            (Kind::NamedType, Kind::NamedType) => {
                let names = [name_of(first), name_of(second)];
                names[0] == names[1] || names.iter().all(|ty| self.types.is_composite(ty))
            }
            (ours, theirs) => {
                ours == theirs && self.have_one_shape(wrapped(first), wrapped(second))
            }
        }
    }
}
