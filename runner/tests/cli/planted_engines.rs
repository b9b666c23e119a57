//! Causes in the validate and execute suites, on graphql-js 16 with faults planted as it loads.

use gqlconform_adapters::witness::Witness;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, text};

/// A file of the package, a text in it, and what takes the place of its first occurrence.
type Fault = [&'static str; 3];

const UNSET_HIDES_DEFAULT: Fault = [
    "execution/values.js",
    "        if (argDef.defaultValue !== undefined) {",
    "if (argDef.defaultValue !== undefined && _definition.isNonNullType(argType)) {",
];
const UNSET_ITEM_DROPPED: Fault = ["utilities/valueFromAST.js", "coercedValues.push(null);", ""];
const USES_OUTLIVE_OPERATION: Fault = [
    "validation/rules/NoUnusedVariablesRule.js",
    "variableNameUsed = Object.create(null);",
    "variableNameUsed = (context.used ??= Object.create(null));",
];
const ABSTRACT_TYPES_OVERLAP: Fault = [
    "utilities/typeComparators.js",
    ".some((type) => schema.isSubType(typeB, type))",
    ".length >= 0",
];

const PLANT: &str = r#"
const { prototype } = require("node:module"), compile = prototype._compile;
prototype._compile = function (source, file) {
  for (const [name, find, replace] of require("./faults.json"))
    if (file.endsWith(name)) source = source.replace(find, replace);
  return compile.call(this, source, file);
};"#;

/// The bugs of a run, less the one that graphql-js 16 has of its own.
#[track_caller]
fn bugs(sandbox: &Sandbox, suite: &str, faults: &[Fault], flags: &str, code: i32) -> Vec<Value> {
    let engine = Witness::locate().unwrap().engine_command("graphql-js-16");
    let script = engine.get_args().next().unwrap().to_str();
    let command = json!(["node", "--require", "./plant.cjs", script, "16"]);
    sandbox.write("plant.cjs", PLANT);
    sandbox.write("faults.json", json!(faults).to_string());
    let manifest =
        format!("format = 1\nname = \"js\"\ncommand = {command}\nsuites = [\"{suite}\"]");
    sandbox.write("js.toml", manifest);
    let run = format!("run --suite {suite} --adapters js.toml --jobs 1 {flags}");
    sandbox.gqlconform(&run).exits(code);
    let mut bugs = sandbox.findings("js");
    bugs.retain(|it| it["class"] == "bug" && !text(&it["input"]).starts_with("subscription"));
    bugs
}

#[test]
fn a_known_fault_passes_under_any_seed_and_hides_no_second_one_like_it() {
    let sandbox = Sandbox::with_witness();
    let first = bugs(
        &sandbox,
        "execute",
        &[UNSET_HIDES_DEFAULT],
        "--cases 300 --seed 1",
        0,
    );
    assert_eq!(first.len(), 1, "{first:?}");
    assert!(text(&first[0]["title"]).contains("a default value in the schema"));
    sandbox
        .gqlconform("triage --accept all --known-issues known")
        .exits(0);

    let gated = "--cases 300 --seed 2 --known-issues known --fail-on new";
    bugs(&sandbox, "execute", &[UNSET_HIDES_DEFAULT], gated, 0);
    let mut both = bugs(
        &sandbox,
        "execute",
        &[UNSET_HIDES_DEFAULT, UNSET_ITEM_DROPPED],
        gated,
        1,
    );
    both.retain(|it| it["id"] != first[0]["id"]);
    assert_eq!(both.len(), 1, "{both:?}");
    assert_eq!(both[0]["input"], "query($c:Int){a(b:[$c])}");
}

#[test]
#[ignore = "takes most of a minute"]
fn generated_cases_share_names_and_pair_abstract_types() {
    let sandbox = Sandbox::with_witness();
    let faults = [USES_OUTLIVE_OPERATION, ABSTRACT_TYPES_OVERLAP];
    let names = |flags| {
        let bugs = bugs(&sandbox, "validate", &faults, flags, 0).into_iter();
        let mut names =
            Vec::from_iter(bugs.map(|it| [&it["title"], &it["id"]].map(|it| text(it).to_owned())));
        names.sort();
        names
    };
    let fixed = names("--cases 0");
    assert_eq!(
        Vec::from_iter(fixed.iter().map(|[title, _]| title)),
        [
            "Accepts a fragment that can never apply, in some requests with a fragment on an abstract \
             type and a fragment within an abstract type",
            "Accepts a variable that is never used, in some requests with several operations and an argument",
        ]
    );
    assert_eq!(names("--cases 3000 --seed 1 --no-corpus"), fixed);
}

#[test]
#[ignore = "takes most of a minute"]
fn a_known_death_hides_no_second_one_in_the_same_words() {
    let sandbox = Sandbox::with_witness();
    let on_lists = [
        "validation/rules/ValuesOfCorrectTypeRule.js",
        "ListValue(node) {",
        "ListValue(node) { if (node.values.length === 0) throw Error('no');",
    ];
    let on_aliases = [
        "validation/rules/ScalarLeafsRule.js",
        "Field(node) {",
        "Field(node) { if (node.alias) throw Error('no');",
    ];
    assert_eq!(
        bugs(&sandbox, "validate", &[on_lists], "--cases 0", 0).len(),
        1
    );
    sandbox
        .gqlconform("triage --accept all --known-issues known")
        .exits(0);
    let gated = "--cases 300 --seed 2 --known-issues known --fail-on new";
    bugs(&sandbox, "validate", &[on_lists], gated, 0);
    assert_eq!(
        bugs(&sandbox, "validate", &[on_lists, on_aliases], gated, 1).len(),
        2
    );
}

#[test]
#[ignore = "takes most of a minute"]
fn a_refusal_that_the_catalogue_does_not_show_is_one_bug_in_all_its_wordings() {
    let sandbox = Sandbox::with_witness();
    let long_lists = [
        "validation/rules/ValuesOfCorrectTypeRule.js",
        "if (!(0, _definition.isListType)(type)) {",
        "if (!(0, _definition.isListType)(type) || node.values.length > 2) {",
    ];
    let [first, second] = [1, 2].map(|seed| {
        let flags = format!("--cases 1500 --no-corpus --seed {seed}");
        let found = bugs(&sandbox, "validate", &[long_lists], &flags, 0);
        Vec::from_iter(found.iter().map(|it| it["id"].clone()))
    });
    assert_eq!((first.len(), &first), (1, &second));
}

#[test]
fn faults_of_introspection_are_found_once_and_what_the_spec_leaves_open_is_none() {
    let sandbox = Sandbox::with_witness();
    const FILE: &str = "type/introspection.js";
    let reversed = [
        FILE,
        "Object.values(type.getFields())",
        "Object.values(type.getFields()).reverse()",
    ];
    let respelled = [
        FILE,
        "(0, _printer.print)(valueAST)",
        "` ${(0, _printer.print)(valueAST)},`",
    ];
    assert_eq!(
        bugs(&sandbox, "execute", &[reversed, respelled], "--cases 0", 0),
        [] as [Value; 0]
    );

    let enums_as_strings = [
        "utilities/astFromValue.js",
        "kind: _kinds.Kind.ENUM,",
        "kind: _kinds.Kind.STRING,",
    ];
    let no_members = [
        FILE,
        "schema.getPossibleTypes(type)",
        "schema.getPossibleTypes(type).slice(1)",
    ];
    let found = bugs(
        &sandbox,
        "execute",
        &[enums_as_strings, no_members],
        "--cases 0",
        0,
    );
    let mut titles: Vec<_> = found.iter().map(|it| text(&it["title"])).collect();
    titles.sort_unstable();
    assert_eq!(
        titles,
        [
            "Gives a wrong `__InputValue.defaultValue`",
            "Leaves an item out of `__Type.possibleTypes`"
        ]
    );
}

#[test]
fn a_check_of_schemas_that_is_left_out_is_one_bug() {
    let sandbox = Sandbox::with_witness();
    let unchecked = ["type/validate.js", "memberTypes.length === 0", "false"];
    let sound = bugs(&sandbox, "schema", &[], "--cases 0", 0);
    let mut found = bugs(&sandbox, "schema", &[unchecked], "--cases 2000 --seed 1", 0);
    found.retain(|it| sound.iter().all(|own| own["id"] != it["id"]));
    let titles: Vec<_> = found.iter().map(|it| text(&it["title"])).collect();
    assert_eq!(titles, ["Accepts a union with no members"]);
}
