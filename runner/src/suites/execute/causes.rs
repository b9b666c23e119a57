//! The faults that have names of their own, by their symptom and the notes near it. In a minimal
//! case every note is needed for the fault to show, so the rarest of them is its likely cause.

use gqlconform_reference::execution::{Misfit, Note, Notes, Stop};
use graphql_fuzz::Class;

use super::Topic;
use super::compare::Symptom::{self, *};
use crate::suites::engines::trial::{Trait, Traits};

pub struct Fault {
    /// A finding's id is made of this, so it must never change.
    pub key: &'static str,
    /// An algorithm of the spec, or the heading of a section.
    pub rule: &'static str,
    pub title: &'static str,
    pub class: Class,
    /// The key and the title stand for a fault that needs no more than this. One that does is
    /// named by its symptom and its traits.
    pub usual: Option<Traits>,
}

const VARIABLES: &str = "CoerceVariableValues()";
const ARGUMENTS: &str = "CoerceArgumentValues()";
const COLLECTION: &str = "CollectFields()";
const COMPLETION: &str = "CompleteValue()";
const FIELDS: &str = "ExecuteCollectedFields()";
const ERRORS: &str = "Handling Execution Errors";
const INTROSPECTION: &str = "Schema Introspection";
const INPUTS: &str = "Input Objects";

#[rustfmt::skip]
pub fn name(symptom: Symptom, notes: Notes) -> Fault {
    let has = |note| notes.has(note);
    let is_of_a_value = matches!(symptom, Lost | Arguments | NoFailure | StrayError);
    let (key, rule, title) = match symptom {
        Malformed => ("malformed", "Response Format", "Gives a response that is not well formed"),

        Introspection => ("introspection", INTROSPECTION, "Gives a wrong answer to introspection"),

        Ambiguous | Accepts(Stop::NullCondition) => ("excused", ERRORS, "Gives an answer that is not judged"),

        Accepts(Stop::NoSuchOperation) => ("operation-name", "GetOperation()", "Executes an operation that the request does not name"),
        Accepts(Stop::RequiredVariable) => ("required-variable", VARIABLES, "Executes though a non-null variable is null or has no value"),
        Accepts(_) if has(Note::SeveralVariables) => ("variable-beside-another", VARIABLES, "Takes a variable of the wrong type when it is used with another variable"),
        Accepts(Stop::Variable(misfit)) => match misfit {
            Misfit::Null => ("null-within-variable", "Non-Null", "Takes null for a non-null part of a variable"),
            Misfit::EnumValue => ("enum-variable", "Enums", "Takes a variable that is no value of its enum"),
            Misfit::NotAnObject => ("not-an-object", INPUTS, "Takes a variable that is no object for an input object"),
            Misfit::UnknownField => ("unknown-field", INPUTS, "Takes a variable with a field that its type does not define"),
            Misfit::MissingField => ("missing-field", INPUTS, "Takes a variable that lacks a required field"),
            Misfit::OneOf => ("one-of", "OneOf Input Objects", "Takes a `@oneOf` variable that has not exactly one value"),
            Misfit::Scalar | Misfit::Open => ("scalar-variable", "Scalars", "Takes a variable of the wrong type for a built-in scalar"),
        },

        Refuses if has(Note::WholeFloat) => ("whole-float", "Scalars", "Refuses a JSON number with an empty fractional part, such as `1.0`, for an `Int`"),
        Refuses if has(Note::NonNullFieldDefault) => ("non-null-field-default", INPUTS, "Refuses a variable that leaves out a non-null field with a default value"),
        Refuses if has(Note::ListOfOne) => ("variable-list-of-one", "List", "Refuses a variable that gives one value for a list"),
        Refuses => ("valid-variables", VARIABLES, "Refuses a request whose variables coerce"),

        ErrorWithoutPath => ("error-without-path", "Errors", "Gives an execution error no `path`"),
        PathWithoutIndexes => ("path-without-indexes", "Response Position", "Leaves list indexes out of an error's `path`"),
        EmptyObjectLost => ("empty-object", FIELDS, "Gives null for an object of which no field is selected"),

        _ if has(Note::UnsetWithinValue) && is_of_a_value => ("unset-input-field", INPUTS, "Does not leave out an input field whose variable has no value"),
        _ if has(Note::UnsetVariable) && is_of_a_value => ("unset-variable", ARGUMENTS, "Does not leave out an argument whose variable has no value"),
        _ if has(Note::ConditionByDefault) => ("condition-by-default", COLLECTION, "Ignores a variable's default value in `@skip` and `@include`"),
        _ if has(Note::UnionFragment) => ("union-fragment", "DoesFragmentTypeApply()", "Does not apply a fragment on a union to its members"),
        _ if has(Note::OwnDefinition) && (is_of_a_value || symptom == NotPropagated) => ("own-definition", FIELDS, "Goes by the interface's definition of a field, and not the object type's"),

        Arguments if has(Note::CoercedDefault) => ("default-not-coerced", ARGUMENTS, "Does not coerce a default value to its type"),
        Arguments if has(Note::ListOfOne) => ("list-of-one", "List", "Does not make a list of one value that is given for a list"),
        Arguments if has(Note::FieldDefault) => ("field-default", INPUTS, "Does not give an input field its default value"),
        Arguments if has(Note::VariableDefault) => ("variable-default", VARIABLES, "Does not give a variable its default value"),
        Arguments if has(Note::ArgumentDefault) => ("argument-default", ARGUMENTS, "Does not give an argument its default value"),
        Arguments => ("arguments", ARGUMENTS, "Gives a resolver the wrong arguments"),

        KeyOrder if has(Note::Slow) => ("key-order", FIELDS, "Orders an object's keys by when their resolvers finish"),
        KeyOrder if has(Note::Typename) => ("typename-order", FIELDS, "Moves `__typename` among an object's keys"),
        KeyOrder => ("selection-order", FIELDS, "Does not keep an object's keys in the order of the selections"),

        _ if has(Note::Merged) && (symptom != Lost || has(Note::NestedList) || has(Note::LeftOut) || has(Note::FragmentPassedOver)) => ("merged-fields", "Field Collection", "Does not execute the selections of one response name as one field"),
        Turn => ("serial-execution", "Normal and Serial Execution", "Does not run a mutation's fields once each, in order"),

        NoFailure if has(Note::NullArgument) => ("null-argument", ARGUMENTS, "Passes a null variable on to a non-null argument or input field"),
        NoFailure if has(Note::Unfit) => ("int-out-of-range", "CoerceResult()", "Returns an `Int` that does not fit in 32 bits"),
        Lost | NotPropagated | StrayError if has(Note::NestedList) => ("nested-list", COMPLETION, "Gives the items of an inner list the wrong nullability"),
        Lost if has(Note::RaisedInList) => ("item-error", "List", "Loses a whole list for an error in one nullable item"),
        WrongValue if has(Note::NullItem) => ("null-item-resolved", COMPLETION, "Gives a value for a list item that is null"),
        NotPropagated if has(Note::NullItem) => ("null-item", COMPLETION, "Returns null for a non-null list item"),
        NotPropagated => ("not-propagated", ERRORS, "Does not make the parent null when a non-null field fails"),
        FailureOmitted => ("failure-omitted", ERRORS, "Leaves a field that failed out of its object"),
        Lost if has(Note::Raised) => ("error-not-null", ERRORS, "Does not give null for a nullable field that raised an error"),
        NoFailure => ("no-failure", COMPLETION, "Returns a value where it must raise an error"),
        MissingError => ("missing-error", ERRORS, "Does not report the error that made a value null"),
        RepeatedError => ("repeated-error", ERRORS, "Reports two errors for one response position"),
        StrayError => ("stray-error", "Errors", "Reports an error at a path where none was raised"),

        Lost | ExtraField if has(Note::Condition) => ("condition", COLLECTION, "Does not obey `@skip` or `@include`"),
        Lost | ExtraField if has(Note::Fragment) => ("fragment", "DoesFragmentTypeApply()", "Applies a fragment to the wrong types"),
        Lost => ("lost-value", FIELDS, "Leaves out a selected value, or gives null for it"),
        ExtraField => ("extra-field", COLLECTION, "Returns a field that is not selected"),
        WrongValue => ("wrong-value", COMPLETION, "Returns another value than the resolver did"),
    };
    // October 2021 has no `@oneOf`, and takes a default value as it is written.
    let class = if matches!(key, "one-of" | "default-not-coerced") { Class::Edition } else { Class::Bug };
    Fault { key, rule, title, class, usual: usual_traits(key) }
}

/// The fault that has a symptom for no particular reason.
pub fn plain(symptom: Symptom) -> Fault {
    name(symptom, Notes::NONE)
}

#[rustfmt::skip]
fn usual_traits(key: &str) -> Option<Traits> {
    use Trait::*;
    Some(Traits::of(match key {
        "malformed" | "lost-value" | "extra-field" | "wrong-value" => &[],
        "variable-beside-another" => &[Variables, Unset, VariableDefault, Argument, ListInput, List, Items, NestedVariable, Boolean],
        "whole-float" => &[Argument, Variable, Float, WholeFloat],
        "non-null-field-default" => &[Argument, Variable, ObjectInput, Object, Empty, InputDefault, NonNullInput, DefaultTaken],
        "list-of-one" => &[Argument, ListInput, ListOfOne],
        "valid-variables" => &[Argument, Variable],
        "error-without-path" => &[Raised, NonNullField],
        "required-variable" => &[Argument, NonNullVariable, Unset, Siblings],
        "missing-error" | "repeated-error" | "stray-error" | "no-failure" => &[Raised],
        "path-without-indexes" => &[Errors, WithinItem, Subfield, Siblings],
        "empty-object" => &[LeftOut],
        "unset-variable" => &[Argument, Unset],
        "unset-input-field" => &[Argument, Unset, NestedVariable, Object, ObjectInput, Siblings],
        "condition-by-default" => &[Argument, VariableDefault, BooleanInput, Boolean, DefaultTaken, LeftOut, Include, Siblings],
        "union-fragment" => &[AbstractCondition, Union, Subfield, Siblings, Alias, Typename],
        "own-definition" => &[OwnDefinition, AbstractField, Siblings, Raised, NullResult, InputDefault, DefaultTaken],
        "default-not-coerced" => &[CoercedDefault, InputDefault, ListInput, ListOfOne, ObjectInput, Object, Empty],
        "field-default" => &[Argument, ObjectInput, Object, Empty, InputDefault, DefaultTaken],
        "variable-default" => &[Argument, VariableDefault, DefaultTaken],
        "argument-default" => &[InputDefault, DefaultTaken],
        "arguments" => &[Argument],
        "merged-fields" => &[Errors, Merged, Raised, LeftOut, Include, Mutation, Subfield, NestedListField, NonNullField, NullResult],
        "serial-execution" => &[Mutation, Siblings, Slow],
        "null-argument" => &[Argument, Variable, Null, NonNullInput, InputDefault, Siblings],
        "int-out-of-range" => &[UnfitInt, Siblings],
        "nested-list" => &[Errors, FailedItem, NestedListField, Subfield, NonNullField, NonNullItem, NullResult, Raised, Siblings],
        "item-error" => &[Errors, FailedItem, EnumField, Siblings],
        "null-item" => &[Errors, NonNullItem, NullResult, FailedItem, Siblings],
        "null-item-resolved" => &[ListField, NullResult, Subfield],
        "not-propagated" => &[NonNullField, Raised, Siblings],
        "failure-omitted" | "error-not-null" => &[Raised, Siblings],
        "condition" => &[LeftOut, Siblings],
        "fragment" => &[NotApplied, WithinAbstract],
        "key-order" => &[Slow, Siblings],
        "typename-order" => &[Typename, Siblings],
        "selection-order" => &[Siblings],
        "variable-list-of-one" => &[Argument, ListInput, ListOfOne, ListVariable],
        _ => return None,
    }))
}

/// What only execution can tell of a case.
pub fn traits_of(notes: Notes) -> Traits {
    let mut traits = Traits::default();
    for (note, own) in [
        (Note::FieldDefault, Trait::DefaultTaken),
        (Note::ArgumentDefault, Trait::DefaultTaken),
        (Note::VariableDefault, Trait::DefaultTaken),
        (Note::CoercedDefault, Trait::CoercedDefault),
        (Note::ListOfOne, Trait::ListOfOne),
        (Note::WholeFloat, Trait::WholeFloat),
        (Note::LeftOut, Trait::LeftOut),
        (Note::FragmentPassedOver, Trait::NotApplied),
        (Note::OwnDefinition, Trait::OwnDefinition),
        (Note::Slow, Trait::Slow),
        (Note::NullResult, Trait::NullResult),
        (Note::EmptyResult, Trait::EmptyResult),
        (Note::Raised, Trait::Raised),
        (Note::Unfit, Trait::UnfitInt),
        (Note::WithinItem, Trait::WithinItem),
        (Note::FailedItem, Trait::FailedItem),
    ] {
        traits.add_if(notes.has(note), own);
    }
    traits
}

/// What a case is most about.
pub fn topic(stop: Option<Stop>, notes: Notes) -> Topic {
    let has_any = |wanted: &[Note]| wanted.iter().any(|&note| notes.has(note));
    let (rule, phrase) = if stop == Some(Stop::NullCondition) {
        (
            "Field Collection",
            "null for the `if` of `@skip` or `@include`",
        )
    } else if let Some(stop) = stop {
        let phrase = match stop {
            Stop::NoSuchOperation => "a request that names none of its operations",
            Stop::RequiredVariable => "a non-null variable that is null or has no value",
            Stop::OPEN => "a value that may not coerce",
            _ => "a variable that does not fit its type",
        };
        ("Coercing Variable Values", phrase)
    } else if notes.has(Note::Introspection) {
        (INTROSPECTION, "introspection")
    } else if notes.has(Note::Raised) {
        (ERRORS, "an execution error")
    } else if notes.has(Note::Arguments) {
        ("Coercing Field Arguments", "a field with arguments")
    } else if has_any(&[Note::Fragment, Note::Merged, Note::Condition]) {
        ("Field Collection", "fields to collect")
    } else {
        ("Value Completion", "plain fields")
    };
    Topic {
        rule,
        phrase,
        death_key: "",
    }
}
