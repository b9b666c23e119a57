// Takes lines of subgraphs, each as `[[name, sdl], …]`, and answers each line with
// `{"Ok": supergraph}` or `{"Err": why}`.

import { composeServices } from "@theguild/federation-composition";
import { parse } from "graphql";

import { lines } from "./protocol.ts";

function compose(subgraphs: [string, string][]): { Ok: string } | { Err: string } {
  try {
    const services = subgraphs.map(([name, sdl]) => ({ name, url: "", typeDefs: parse(sdl) }));
    const { errors, supergraphSdl } = composeServices(services);
    return supergraphSdl === undefined ? { Err: errors[0]?.message ?? "" } : { Ok: supergraphSdl };
  } catch (error) {
    return { Err: String(error) };
  }
}

for await (const line of lines(process.stdin)) {
  process.stdout.write(`${JSON.stringify(compose(JSON.parse(line) as [string, string][]))}\n`);
}
