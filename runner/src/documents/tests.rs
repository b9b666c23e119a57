use std::fs;
use std::os::unix::fs::symlink;

use graphql_fuzz::Goal;
use graphql_fuzz::reference::{Syntax, parse, print};
use tempfile::TempDir;

use super::*;

const OWN_FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/own-files");

struct Folder(TempDir, Reading);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let limits = InputLimits {
            max_size: 100_000,
            max_depth: 20,
        };
        let exclude = Vec::new();
        let folder = Self(TempDir::new().unwrap(), Reading { exclude, limits });
        for (name, text) in files {
            let path = folder.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    /// "" is the folder itself.
    fn paths(&self, names: &[&str]) -> Vec<PathBuf> {
        names.iter().map(|name| self.0.path().join(name)).collect()
    }

    fn short(&self, text: impl ToString) -> String {
        (text.to_string()).replace(&format!("{}/", self.0.path().display()), "")
    }

    /// A line for each document, with where its first `x` is, and one for each skip.
    fn show(&self, documents: Result<Documents>) -> Vec<String> {
        let documents = match documents {
            Ok(documents) => documents,
            Err(error) => return vec![self.short(format!("error: {error}"))],
        };
        let found = documents.list.iter().map(|document| {
            let places = document.places_at(document.text.find('x').unwrap_or(0));
            let parts = (places.map(Place::to_string))
                .chain([document.text.clone()])
                .chain(document.variables.clone())
                .chain(document.operation_name.clone());
            parts.collect::<Vec<_>>().join(" ")
        });
        let skips = documents.skips.iter().map(|skip| format!("- {skip}"));
        found.chain(skips).map(|line| self.short(line)).collect()
    }

    fn documents(&self, names: &[&str]) -> Vec<String> {
        self.show(self.1.documents(&self.paths(names)))
    }

    fn operations(&self) -> Vec<String> {
        self.show(self.1.operations(&self.paths(&[""])))
    }
}

#[track_caller]
fn assert_reads(name: &str, text: &str, expected: &[&str]) {
    assert_eq!(
        Folder::with(&[(name, text)]).documents(&[name]),
        expected,
        "{text}"
    );
}

#[test]
fn every_way_to_mark_a_template_is_read() {
    let sources = [
        "gql`{x}`",
        "const a = graphql `{x}`;",
        "Apollo.gql`{x}`",
        "graphql(`{x}`, [Parts])",
        "gql('{x}')",
        "gql(/* GraphQL */ `{x}`)",
        "f(/** graphql */ `{x}`)",
        "const a = gql<A, Map<B, { c: C[] }>>`{x}`;",
        "const a = gql`{x}` as Typed<A>;",
        "import tag from 'graphql-tag'; tag`{x}`",
        "import { gql as g } from '@apollo/client'; g`{x}`",
        "html`${gql`{x}`}`",
        "const r = /`/; const a = b / gql`{x}`",
        "class A { @query(gql`{x}`) b; }",
        "\u{FEFF}gql`{x}`",
    ];
    for extension in ["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "TSX"] {
        let name = format!("a.{extension}");
        for source in sources {
            assert_reads(&name, source, &[&format!("{name}:1 {{x}}")]);
        }
    }
    assert_reads("a.ts", "f(`#graphql\n{x}`)", &["a.ts:2 #graphql\n{x}"]);
    assert_reads("a.ts", "<A>b;\ngql`{x}`", &["a.ts:2 {x}"]);
    assert_reads("a.js", "<p>Don't `</p>;\ngql`{x}`", &["a.js:2 {x}"]);
    let flow =
        "type A = {| +b: ?C |};\nfunction f(a: ?A): %checks { return (a: any) }\ngraphql`{x}`";
    assert_reads("a.js", flow, &["a.js:3 {x}"]);
}

#[test]
fn what_only_looks_like_a_template_is_not() {
    let sources = [
        "// gql`{x}`",
        "/* gql`{x}` */",
        "f('gql`{x}`')",
        "notgql`{x}`",
        "f(/gql`{x}`/)",
        "<p>gql`x`</p>",
        "app.graphql('/api')",
        "// GraphQL\nf(`{x}`)",
        "graphql.query('{x}'); f(`/graphql`) +* ;",
    ];
    let none = "error: there is no GraphQL document in a.tsx: a.tsx holds no GraphQL template";
    for source in sources {
        assert_reads("a.tsx", source, &[none]);
    }
}

#[test]
fn a_template_is_read_as_javascript_reads_it_and_keeps_its_lines() {
    let cases = [
        (r"gql`{a\n\n x}`", "1 {a\n\n x}"),
        ("gql`{a\\\n x}`", "2 {a x}"),
        ("\r\ngql`{a\r\n\r x}`", "4 {a\n\n x}"),
        (
            r#"gql`{x(a:"\`\${\\n\x41\u00e9\u{1F600}\uD83D\uDE00")}`"#,
            r#"1 {x(a:"`${\nAé😀😀")}"#,
        ),
        ("gql`${f(\n1,\n)}{x}`", "3 {x}"),
        ("gql`scalar A\n${b} scalar x`", "2 scalar A\n scalar x"),
        ("gql`{x(} ) } ${b}`", "1 {x(} ) } "),
    ];
    for (source, expected) in cases {
        assert_reads("a.js", source, &[&format!("a.js:{expected}")]);
    }
}

#[test]
fn a_template_that_cannot_be_made_whole_is_counted() {
    let inside = "has an interpolation inside a definition";
    let cases = [
        ("gql`{a ${b}}`", inside),
        ("gql`{a(b: ${c})}`", inside),
        ("gql`query ${name} {a}`", inside),
        ("gql`{a(b: \"${c}\")}`", inside),
        ("gql`{...${b}}`", inside),
        ("gql('{a' + b)", "is joined to more text with `+`"),
        (
            r"gql`{a(b: '\uD800')}`",
            "has an escape that stands for no character",
        ),
        (
            "gql`${a} ${b}`",
            "has a template with no definition of its own",
        ),
        ("gql`{a}", "has a template that a syntax error hides"),
    ];
    for (source, why) in cases {
        let source = format!("gql`{{x}}`;\n{source}");
        assert_reads("a.ts", &source, &["a.ts:1 {x}", &format!("- a.ts:2 {why}")]);
    }
}

#[test]
fn a_components_scripts_are_read_and_its_markup_is_not() {
    let vue = "<template>\n<textarea /> gql`{a}` {{ a < b }}\n</template>\n<!-- <script>gql`{b}`</script> -->\n\
        <script setup lang=\"ts\" generic=\"T extends A<B>\">\nconst a = <T>b; '<p>'\ngql`{x}`\n</script>\n\
        <style>a::after { content: '<script>' }</style>\n<script>gql`{x y}`</script>";
    assert_reads("a.vue", vue, &["a.vue:7 {x}", "a.vue:10 {x y}"]);
    let svelte = "{#if a < b}`{/if}\n<script context=module>\ngraphql(`{x}`)\n</script>";
    assert_reads("a.svelte", svelte, &["a.svelte:3 {x}"]);
}

#[test]
fn each_shape_of_json_gives_its_documents() {
    let cases: [(&str, &[&str]); 5] = [
        ("\u{FEFF}{\n\"query\": \"{\\nx}\"}\n\n", &["a.json:2 {\nx}"]),
        (
            "[{\"query\": \"{x}\"},\n{\"id\": 1},\n{\"query\": \"{x}\"}]",
            &["a.json:1 a.json:3 {x}", "- a.json:2 holds no document"],
        ),
        (
            "{\"1\": \"query {x}\",\n\"note\": \"b\"}",
            &["a.json:1 query {x}", "- a.json:2 holds no document"],
        ),
        (
            "{\"sha256:0cc175b9c0f1b6a831c3\": \"{x}\"}",
            &["a.json:1 {x}"],
        ),
        (
            "{\"version\": 2, \"operations\": [\n{\"document\": \"{x}\"}]}",
            &["a.json:2 {x}"],
        ),
    ];
    for (json, expected) in cases {
        assert_reads("a.json", json, expected);
    }
    assert_reads(
        "body.graphql",
        r#"{"query": "{x}"}"#,
        &["body.graphql:1 {x}"],
    );
    assert_reads("a.jsonl", "[\n{\"query\": \"{x}\"}]", &["a.jsonl:2 {x}"]);
    assert_reads("a.graphql", r#"{"x": 1}"#, &[r#"a.graphql:1 {"x": 1}"#]);
}

#[test]
fn other_json_is_passed_over_in_a_folder_and_an_error_if_it_is_named() {
    let others = [
        (
            "en.json",
            r#"{"query": "Search", "count": "{count} items"}"#,
        ),
        ("events.jsonl", "{\"a\": 1}\n{\"a\": 2}\n"),
        ("search.json", r#"{"query": "{\"match\": 1}"}"#),
        ("tsconfig.json", "{ // A comment\n}"),
    ];
    let folder = Folder::with(&[&others[..], &[("a.gql", "{x}"), ("b.json", "{}")]].concat());
    let found = folder.1.documents(&folder.paths(&[""])).unwrap();
    let reasons: Vec<_> = found.skips.iter().map(|skip| skip.reason).collect();
    assert_eq!(
        (found.list.len(), reasons),
        (1, vec![Reason::UnknownJson; 5])
    );
    found.ensure_all_read().unwrap();

    for (name, why) in [
        ("b.json", "expected a request body"),
        ("events.jsonl", "expected JSON Lines"),
        ("tsconfig.json", "line 1"),
        ("gone", "No such file"),
    ] {
        let found = folder.1.documents(&folder.paths(&[name, "a.gql"])).unwrap();
        assert_eq!(found.list.len(), 1);
        let error = found.ensure_all_read().unwrap_err().to_string();
        assert!(error.contains(name) && error.contains(why), "{error}");
    }
}

#[test]
fn a_bad_line_does_not_stop_a_log() {
    let long = format!("{{\"query\": \"{}\"}}", "a".repeat(100_000));
    let deep = format!("{{\"query\": \"{}\"}}", "{a".repeat(30));
    let lines = [
        r#"{"query": "{x}"}"#,
        r#"{"query": "{"#,
        "",
        &long,
        &deep,
        r#"{"query": "\ud800"}"#,
        r#"[{"query": "{x}"}]"#,
    ];
    for name in ["a.ndjson", "a.json", "a.log"] {
        let folder = Folder::with(&[(name, &lines.join("\r\n"))]);
        let shown = folder.documents(&[name]);
        assert_eq!(shown[0], format!("{name}:1 {name}:7 {{x}}"));
        let whys = [
            "2 is not JSON",
            "4 is larger",
            "5 nests more",
            "6 has an escape",
        ];
        assert_eq!(shown.len(), 1 + whys.len(), "{shown:?}");
        for (line, why) in shown[1..].iter().zip(whys) {
            assert!(line.starts_with(&format!("- {name}:{why}")), "{line}");
        }
    }
}

#[test]
fn a_folder_is_walked_as_ripgrep_would_and_all_else_is_counted() {
    let names = [
        ".hidden/a.gql",
        "built/a.gql",
        "node_modules/a.gql",
        "src/a.gql",
        "src/old/a.gql",
        "src/b.test.gql",
    ];
    let files = names.map(|name| (name, "{x}"));
    let mut folder =
        Folder::with(&[&files[..], &[(".gitignore", "built/"), ("a.png", "")]].concat());
    folder.1.exclude = vec!["src/old".into(), "*.test.*".into()];
    symlink("nowhere", folder.0.path().join("link.gql")).unwrap();
    symlink(".", folder.0.path().join("loop")).unwrap();
    let ignored = |name| format!("- {name} is ignored, hidden or excluded");
    assert_eq!(
        folder.documents(&["", "built/a.gql", "src/a.gql"]),
        [
            "src/a.gql:1 built/a.gql:1 {x}",
            "- link.gql is a dangling link: No such file or directory (os error 2)",
            "- loop is a link to a folder",
            &ignored(".gitignore"),
            &ignored(".hidden"),
            &ignored("built"),
            &ignored("node_modules"),
            &ignored("src/b.test.gql"),
            &ignored("src/old"),
            "- a.png has no extension that is read",
        ]
    );
}

#[test]
fn an_operation_gets_its_fragments_from_the_nearest_file() {
    let folder = Folder::with(&[
        ("a.ts", "gql`query A {...F}\nquery B {...Gone}`"),
        (
            "b.gql",
            "fragment F on T {...G ...F}\n\nfragment G on T {\nx}",
        ),
        ("c.gql", "{...H} fragment H on T {x}"),
        ("d.gql", "fragment H on T {y}"),
        ("e.gql", "{...H}"),
        ("f.gql", "{x("),
    ]);
    assert_eq!(
        folder.operations(),
        [
            "b.gql:4 query A {...F}\nfragment F on T {...G ...F}\nfragment G on T {\nx}",
            "a.ts:2 query B {...Gone}",
            "c.gql:1 {...H}\nfragment H on T {x}",
            "f.gql:1 {x(",
            "- e.gql:1 needs the fragment H, which differs between c.gql:1 and d.gql:1",
            "- d.gql:1 holds no operation, and no fragment that one uses",
        ]
    );
}

#[test]
fn a_request_stays_as_it_was_sent() {
    let log = r#"{"query": "query A {x} query B {x}", "operationName": "B", "variables": {"b": 1.0, "a": 1e999}}
        {"query": "query A {x} query B {x}", "operationName": null, "variables": "{}"}"#;
    let folder = Folder::with(&[("a.jsonl", log)]);
    assert_eq!(
        folder.operations(),
        [
            r#"a.jsonl:1 query A {x} query B {x} {"b": 1.0, "a": 1e999} B"#,
            "a.jsonl:2 query A {x} query B {x} {}"
        ]
    );
    assert_eq!(
        folder.documents(&[""]),
        ["a.jsonl:1 a.jsonl:2 query A {x} query B {x}"]
    );
}

#[test]
fn a_schema_is_joined_from_its_files() {
    let folder = Folder::with(&[
        ("a.gql", "\u{FEFF}type Query {a: A} {a}"),
        ("b.js", "\ngql`type A {x: Int}`"),
        ("c.txt", "\ntype {"),
        ("d.txt", "{a}"),
    ]);
    let schema = |name| folder.1.schema(&folder.paths(&[name]));
    let joined = schema("").unwrap().0;
    assert_eq!(joined.text, "type Query {a: A}\ntype A {x: Int}");
    assert_eq!(folder.short(joined.place_at(20)), "b.js:2");
    let error = |name| folder.short(schema(name).unwrap_err());
    assert!(error("c.txt").starts_with("c.txt:2 is not valid GraphQL"));
    assert_eq!(error("d.txt"), "there is no schema in d.txt");
}

#[test]
fn an_introspection_result_is_the_schema_that_gave_it() {
    let printed = |name| {
        let schema = Folder::with(&[])
            .1
            .schema(&[Path::new(OWN_FILES).join(name)]);
        print(&parse(&schema.unwrap().0.text, Goal::Schema, Syntax::ANY_EDITION).unwrap())
    };
    assert_eq!(printed("introspection.json"), printed("schema.graphql"));

    let json = r#"{"__schema": {"queryType": {"name": "Q"}, "types": [
        {"kind": "OBJECT", "name": "Q", "description": "\"😀\"", "interfaces": [{"name": "I"}], "fields": [
            {"name": "x", "isDeprecated": true, "type": {"name": "U"}, "args": [
                {"name": "a", "defaultValue": "[A]", "type": {"kind": "LIST", "ofType": {"name": "E"}}}]}]},
        {"kind": "INTERFACE", "name": "I", "possibleTypes": [{"name": "Q"}]},
        {"kind": "UNION", "name": "U", "possibleTypes": [{"name": "Q"}, {"name": "R"}]},
        {"kind": "ENUM", "name": "E", "enumValues": [{"name": "A"}]},
        {"kind": "INPUT_OBJECT", "name": "O", "isOneOf": true, "inputFields": [{"name": "a", "type": {"name": "S"}}]},
        {"kind": "SCALAR", "name": "S", "specifiedByURL": "u"}],
        "directives": [{"name": "d", "isRepeatable": true, "locations": ["FIELD", "QUERY"]}]}}"#;
    let sdl = r#"a.json:3 schema { query: Q }
directive @d repeatable on FIELD | QUERY
"\"😀\"" type Q implements I {
  x(a: [E] = [A]): U @deprecated
}
interface I
union U = Q | R
enum E {
  A
}
input O @oneOf {
  a: S
}
scalar S @specifiedBy(url: "u")
"#;
    assert_reads("a.json", json, &[sdl]);
    let cut_short = json.replace(r#", "ofType": {"name": "E"}"#, "");
    let error =
        "error: a.json:3 is not a whole introspection result: a `type` is missing or cut short";
    assert_reads("a.json", &cut_short, &[error]);
}

#[test]
fn no_output_may_be_an_input_under_any_name() {
    let folder = Folder::with(&[("a.gql", "{x}"), ("old.sarif", "")]);
    let [input, link, hard, old, new] =
        &folder.paths(&["a.gql", "link", "hard", "old.sarif", "new"])[..]
    else {
        unreachable!()
    };
    symlink(input, link).unwrap();
    fs::hard_link(input, hard).unwrap();
    let is_allowed = |output: &PathBuf| ensure_apart([&**output], [&**input]).is_ok();
    assert_eq!(
        [input, link, hard, old, new].map(is_allowed),
        [false, false, false, true, true]
    );
}

#[test]
fn only_required_variables_are_made_up_and_only_where_none_were_sent() {
    let schema = "type Query {x: Int} enum E {A} input I {e: E!, i: [I!]!, n: Int, d: Int! = 1}
        input O @oneOf {o: O, f: Float}";
    let folder = Folder::with(&[
        (
            "a.gql",
            "query($a: [I!]!, $b: O!, $c: ID!, $d: Int, $e: Int! = 1) {x}",
        ),
        ("b.gql", "query($a: Int) {x} query($a: Query!) {x}"),
        (
            "c.json",
            r#"{"query": "query($a: Int!) {x}", "variables": {}}"#,
        ),
    ]);
    let mut operations = folder.1.operations(&folder.paths(&[""])).unwrap();
    operations.make_up_variables(schema);
    let made_up = r#"{"a":[{"e":"A","i":[]}],"b":{"f":1.5},"c":"a"}"#;
    let variables: Vec<_> = operations
        .list
        .iter()
        .map(|it| it.variables.as_deref())
        .collect();
    assert_eq!(variables, [Some(made_up), None, None, Some("{}")]);
    assert_eq!(operations.with_made_up_variables, 1);
}

#[test]
fn a_script_is_found_after_markup_that_is_no_html() {
    let script = "<script>gql`{x}`</script>";
    for markup in ["{#if a<b}x{/if}", r"{@html `<script>${a}<\/script>`}"] {
        assert_reads(
            "a.svelte",
            &format!("{markup}\n{script}"),
            &["a.svelte:2 {x}"],
        );
    }
    let commented = format!("<!--\n<script>gql`{{y}}`</script>\n-->\n{script}");
    assert_reads("a.svelte", &commented, &["a.svelte:4 {x}"]);
}

#[test]
fn a_tag_may_get_its_name_from_require() {
    for start in [
        "const g = require('graphql-tag')",
        "const { gql: g } = require('a')",
    ] {
        assert_reads("a.js", &format!("{start}; g`{{x}}`"), &["a.js:1 {x}"]);
    }
}

#[test]
fn an_interpolation_at_the_edge_of_a_definition_is_a_part_of_it() {
    for template in ["${keyword} Save { a }", "union U = A ${more}"] {
        let folder = Folder::with(&[("a.ts", &format!("gql`{{x}}`; gql`{template}`"))]);
        let skip = "- a.ts:1 has an interpolation inside a definition";
        assert_eq!(folder.documents(&["a.ts"]), ["a.ts:1 {x}", skip]);
    }
    assert_reads("a.ts", "gql`${A}${B} {x} ${C}`", &["a.ts:1  {x} "]);
}

#[test]
fn an_operation_is_not_whole_if_a_fragment_of_it_is_in_doubt() {
    let twice = "fragment U on T{a} fragment U on T{b}";
    let nested = ["a", "b"].map(|it| format!("fragment U on T{{...V}} fragment V on T{{{it}}}"));
    let doubts: [(&[(&str, &str)], &str); 4] = [
        (&[("b.graphql", twice)], "U, which differs"),
        (
            &[("b.graphql", &nested[0]), ("c.graphql", &nested[1])],
            "V, which differs",
        ),
        (
            &[("b.ts", "gql`fragment U on T{${a}}`")],
            "U, which at b.ts:1 is not",
        ),
        (
            &[("b.graphql", "fragment U on T{a(}")],
            "U, which at b.graphql:1 is not",
        ),
    ];
    for (files, why) in doubts {
        let shown = Folder::with(&[&[("a.graphql", "{x} {...U}")], files].concat()).operations();
        let skip = format!("- a.graphql:1 needs the fragment {why}");
        assert!(shown.iter().any(|it| it.starts_with(&skip)), "{shown:?}");
    }
}

#[test]
fn a_log_may_start_within_a_line() {
    let folder = Folder::with(&[("a.log", "0\"}}\n{\"query\":\"{x}\"}\n")]);
    let shown = folder.documents(&["a.log"]);
    assert_eq!(shown[0], "a.log:2 {x}");
    assert!(shown[1].starts_with("- a.log:1 is not JSON"), "{shown:?}");
}

#[test]
fn prose_in_json_is_no_document() {
    let log = "{\"query\":\"{x}\"}\n{\"msg\":\"query failed: {timeout}\"}\n{\"query\":\"\"}";
    let none = [
        "- a.jsonl:2 holds no document",
        "- a.jsonl:3 holds no document",
    ];
    assert_reads("a.jsonl", log, &[&["a.jsonl:1 {x}"][..], &none].concat());
    let folder = Folder::with(&[
        ("a.gql", "{x}"),
        ("b.json", r#"{"query":"{count} results"}"#),
    ]);
    assert!(folder.documents(&[""])[1].starts_with("- b.json is JSON of no known shape"));
}
