// Usage: node dist/driver.js 16|17

import { createRequire } from "node:module";

import { answer, type Parser } from "./answer.ts";
import { GOALS, lines, PROTOCOL, type Request, responseLine } from "./protocol.ts";

/** A stage note costs a write, and a shorter input than this can't make a stage slow or large. */
const NOTE_STAGES_FROM_LENGTH = 1024;

const major = process.argv[2];
if (major !== "16" && major !== "17") {
  console.error("Usage: node dist/driver.js 16|17");
  process.exit(2);
}

// Only the language part is loaded, which starts quickly and needs nothing newer than Node 20.
const load = createRequire(import.meta.url);
const parser = load(`graphql-${major}/language/index.js`) as Parser;
const { version } = load(`graphql-${major}/version.js`) as { version: string };

function send(line: string): void {
  process.stdout.write(`${line}\n`);
}

send(
  JSON.stringify({
    protocol: PROTOCOL,
    name: `graphql-js-${major}`,
    version,
    goals: GOALS,
    capabilities: { tree: true, print: true },
    losses: [],
  }),
);

for await (const line of lines(process.stdin)) {
  const request = JSON.parse(line) as Request;
  const answered = answer(parser, request, (stage) => {
    if (request.input.length >= NOTE_STAGES_FROM_LENGTH) send(JSON.stringify(stage));
  });
  send(responseLine(request.id, answered));
}
