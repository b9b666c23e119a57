// Usage: node dist/engine.js 16|17 [constant]

import { createRequire } from "node:module";

import { lines, PROTOCOL } from "../protocol.ts";
import { constantWiring } from "./constant.ts";
import { Engine, type GraphQL } from "./engine.ts";
import { type Request, responseLine, SUITES } from "./messages.ts";
import { Wiring } from "./wiring.ts";

const major = process.argv[2];
if (major !== "16" && major !== "17") {
  console.error("Usage: node dist/engine.js 16|17 [constant]");
  process.exit(2);
}

// As servers run it: 16 otherwise checks each value for a second copy of the package.
process.env.NODE_ENV = "production";
// Every refusal makes errors, and nothing reads their stacks.
Error.stackTraceLimit = 0;

const graphql = createRequire(import.meta.url)(`graphql-${major}`) as GraphQL;
const wiring = process.argv[3] === "constant" ? constantWiring(graphql) : new Wiring(graphql);
const engine = new Engine(graphql, wiring);

const name = `graphql-js-${major}`;
const hello = { protocol: PROTOCOL, name, version: graphql.version, suites: SUITES };
process.stdout.write(`${JSON.stringify(hello)}\n`);

for await (const line of lines(process.stdin)) {
  const request = JSON.parse(line) as Request;
  process.stdout.write(`${responseLine(request.id, await engine.answer(request))}\n`);
}
