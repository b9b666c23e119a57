//! Servers and corpora of graphql-conformance, with a server of our own that speaks its protocol.

use gqlconform_adapters::witness::Witness;
use serde_json::json;

use crate::sandbox::{Sandbox, text};

/// Its `Int` is the second argument, and it throws when it executes a field named `boom`.
const SERVER: &str = r#"
const [folder, int] = process.argv.slice(2), graphql = require(`${folder}/node_modules/graphql-16`);
const fieldResolver = (_, __, ___, info) => ({ Int: +int, String: "str" })[info.returnType.name];
require("node:http").createServer(async (request, response) => {
  if (request.method === "GET") return response.end("ok");
  const { schema: sdl, query, variables, operationName } = await require("node:stream/consumers").json(request);
  try {
    const schema = graphql.buildSchema(sdl), document = graphql.parse(query);
    const result = graphql.execute({ schema, document, variableValues: variables, operationName, fieldResolver });
    if (result.data?.boom) throw new Error("boom");
    response.end(JSON.stringify(result));
  } catch (error) {
    response.writeHead(500).end(JSON.stringify({ errors: [{ message: error.message }] }));
  }
}).listen(process.env.PORT, process.env.HOST);
"#;

fn write_server(sandbox: &Sandbox, int: &str) {
    let engine = Witness::locate().unwrap().engine_command("graphql-js-16");
    let script = std::path::Path::new(engine.get_args().next().unwrap());
    let command = json!(["node", "server.cjs", script.ancestors().nth(2), int]);
    sandbox.write("server.cjs", SERVER);
    let manifest = format!(
        "format = 1\nname = \"mine\"\nprotocol = \"graphql-conformance\"\ncommand = {command}"
    );
    sandbox.write("mine.toml", manifest);
}

#[test]
fn a_corpus_in_its_layout_is_run_on_constant_resolvers() {
    let sandbox = Sandbox::with_witness();
    let schema = "directive @defer on INLINE_FRAGMENT type Query { a(x: Int!): Int boom: String }";
    sandbox.write("corpus/s/schema.graphqls", schema);
    sandbox.write("corpus/s/q/query.graphql", "query($x: Int!) { a(x: $x) }");
    sandbox.write("corpus/s/q/fits/variables.json", r#"{"x": 1}"#);
    sandbox.write("corpus/s/q/lacks/variables.json", "{}");
    sandbox.write("corpus/s/later/query.graphql", "{ ... @defer { boom } }");
    let run = "run --suite execute --adapters mine.toml --no-corpus --fail-on bug corpus";

    write_server(&sandbox, "2");
    sandbox
        .gqlconform(run)
        .exits(0)
        .says("`@defer` and `@stream`");
    assert_eq!(sandbox.summary()["impls"]["mine"]["files"]["agreed"], 2);
    let mixed = "run --suite execute --adapters mine.toml,juniper --cases 0";
    sandbox
        .gqlconform(mixed)
        .refuses(&["juniper", "other resolvers"]);

    write_server(&sandbox, "3");
    sandbox.write("corpus/s/throws/query.graphql", "{ boom }");
    sandbox.gqlconform(run).exits(1);
    let findings = sandbox.findings("mine");
    let kinds: Vec<_> = findings.iter().map(|it| text(&it["kind"])).collect();
    assert_eq!(kinds, ["panic", "wrong-response"]);
    assert_eq!(findings[1]["confirmed_by"], json!(["graphql-js-17"]));
}
