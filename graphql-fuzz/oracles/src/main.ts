/** Checks the samples on standard input, prints the counts, and exits 1 if a check fails. */

import { createInterface } from "node:readline";

import { composeServices } from "@theguild/federation-composition";
import { buildSchema, type GraphQLSchema, parse, validateSchema } from "graphql";

import type { NearMiss, Request, Sample, Subgraph } from "./samples.ts";
import { Tally } from "./tally.ts";
import {
  buildSubgraph,
  checkNearMiss,
  checkOperation,
  checkVariables,
  messages,
} from "./validation.ts";

const COMPOSING_SHARE = 0.95;

const tally = new Tally();

function compose(subgraphs: Subgraph[]): string[] {
  const services = subgraphs.map(({ name, sdl }) => ({ name, typeDefs: parse(sdl) }));
  return messages(composeServices(services).errors);
}

/** `context` is shown with a failure. */
function checkRequests(
  schema: GraphQLSchema,
  context: string,
  requests: Request[],
  misses: NearMiss[],
): void {
  for (const request of requests) {
    const input = `${request.query}\n${JSON.stringify(request.variables)}\n${context}`;
    tally.record("operations validate", input, () => checkOperation(schema, request.query));
    tally.record("variables coerce", input, () => checkVariables(schema, request));
  }
  for (const miss of misses) {
    const input = `${miss.query}\n${context}`;
    tally.record(`near miss ${miss.rule}`, input, () => checkNearMiss(schema, miss));
  }
}

function check(sample: Sample): void {
  switch (sample.kind) {
    case "generated":
      tally.record("schemas validate", sample.sdl, () => {
        const schema = buildSchema(sample.sdl);
        const complaints = messages(validateSchema(schema));
        if (complaints.length === 0) {
          checkRequests(schema, sample.sdl, sample.requests, sample.misses);
        }
        return complaints;
      });
      return;
    case "given": {
      const schema = buildSchema(sample.sdl, { assumeValid: true });
      checkRequests(schema, "", sample.requests, sample.misses);
      return;
    }
    case "alone":
    case "together": {
      const input = sample.subgraphs.map(({ name, sdl }) => `# ${name}\n${sdl}`).join("\n");
      const run = (): string[] => compose(sample.subgraphs);
      tally.record(`subgraphs compose ${sample.kind}`, input, run, COMPOSING_SHARE);
      return;
    }
    case "federated":
      tally.record("federated operations validate", `${sample.query}\n${sample.sdl}`, () =>
        checkOperation(buildSubgraph(sample.sdl), sample.query),
      );
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  check(JSON.parse(line) as Sample);
}
process.exitCode = tally.report() ? 0 : 1;
