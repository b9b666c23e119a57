// Real runs, made once for all the browser tests, which only read them.

import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { gqlconform } from "./hosts.ts";

declare module "vitest" {
  interface ProvidedContext {
    out: string;
  }
}

const ISSUE = "KI-QP-PANIC-MALFORMED-COST-LISTSIZE";

export default function makeRuns(project: TestProject): () => void {
  // Its name needs quoting in a shell and in a URL.
  const out = mkdtempSync(join(tmpdir(), "gqlconform site's #"));
  const registry = join(out, "known-issues");
  cpSync(new URL(`../../../corpus/known-issues/${ISSUE}`, import.meta.url), join(registry, ISSUE), {
    recursive: true,
  });
  const command = (words: string) =>
    gqlconform(...words.split(" "), "--out", out, "--known-issues", registry);

  command("run --seed 1 --cases 0");
  command("triage --accept all");
  // This leaves one parser's bugs new.
  for (const name of readdirSync(registry).filter((it) => it.startsWith("KI-BLUEJAY-PARSER"))) {
    rmSync(join(registry, name), { recursive: true });
  }
  command("run --seed 2 --cases 500");
  command(
    "run --seed 3 --cases 0 --adapters graphql-parser,juniper --gates verdict --edition October2021",
  );
  // The fixed cases give graphql-js a disputed finding.
  command("run --seed 4 --cases 0 --suite validate --adapters graphql-js-16,graphql-js-17");
  command("run --seed 5 --cases 200 --suite execute --adapters async-graphql,juniper");
  project.provide("out", out);
  return () => rmSync(out, { recursive: true });
}
