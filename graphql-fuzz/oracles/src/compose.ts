/** Composes each set of subgraphs on standard input, and prints its supergraph on one line. */

import { createInterface } from "node:readline";

import { composeServices } from "@theguild/federation-composition";
import { type DefinitionNode, Kind, parse, print, stripIgnoredCharacters } from "graphql";

import type { Sample } from "./samples.ts";

/** The definitions of federation's own specs are the same each time, and a planner knows them. */
function isOfTheGraph(definition: DefinitionNode): boolean {
  const name = "name" in definition ? (definition.name?.value ?? "") : "";
  const isOfASpec = name.includes("__") && name !== "join__Graph";
  return definition.kind !== Kind.DIRECTIVE_DEFINITION && !isOfASpec;
}

for await (const line of createInterface({ input: process.stdin })) {
  const sample = JSON.parse(line) as Sample;
  if (sample.kind !== "together") continue;
  const { errors, supergraphSdl } = composeServices(
    sample.subgraphs.map(({ name, sdl }) => ({ name, url: `/${name}`, typeDefs: parse(sdl) })),
  );
  if (supergraphSdl === undefined) throw new AggregateError(errors, "they do not compose");
  const definitions = parse(supergraphSdl).definitions.filter(isOfTheGraph);
  console.log(stripIgnoredCharacters(print({ kind: Kind.DOCUMENT, definitions })));
}
