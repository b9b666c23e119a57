// The commands that the page offers. Each must work as it is pasted.

import { shellWord } from "../text/wording";
import type { Suite, Summary } from "./generated/types";
import { lookUp } from "./runs";
import { crateOf } from "./versions";

/** The results folder, if the page was opened from disk. */
export function folderOnDisk(
  page: Pick<URL, "protocol" | "pathname"> = location,
): string | undefined {
  if (page.protocol !== "file:") return undefined;
  try {
    return decodeURIComponent(page.pathname.replace(/\/[^/]*$/, "")) || "/";
  } catch {
    // A name that is not UTF-8 cannot be copied as text.
    return undefined;
  }
}

function flag(name: string, value: string | null | undefined): string {
  if (value == null) return "";
  return ` --${name}${value.startsWith("-") ? "=" : " "}${shellWord(value)}`;
}

/** Where the folder is now outranks where the run wrote it: it may have come from CI. */
function folderFlags({ folders }: Summary, folder: string | undefined): string {
  return flag("out", folder ?? folders?.out) + flag("known-issues", folders?.known_issues);
}

/** Where the run did not record the path of a checkout or a manifest, it is the reader's to fill in. */
function adapterOf(name: string, summary: Summary): string | undefined {
  const parser = lookUp(summary.impls, name);
  if (parser?.adapter) return parser.adapter;
  if (parser?.has_manifest) return "MANIFEST.toml";
  if (name === crateOf(name)) return undefined;
  return name.replace(/@path.*/s, "@path=DIR").replace(/@git.*/s, "@git=URL");
}

/** `id` is a finding's or a known issue's. */
export function reproCommand(
  id: string,
  parser: string,
  summary: Summary,
  folder: string | undefined,
): string {
  const adapter = flag("adapter", adapterOf(parser, summary));
  return `gqlconform repro ${shellWord(id)}${adapter}${folderFlags(summary, folder)}`;
}

/**
 * It lists the run's new bugs, or with `accepted` puts that one on record. The built-in registry
 * cannot change, so for a run that named no other it only lists them.
 */
export function triageCommand(
  summary: Summary,
  folder: string | undefined,
  accepted?: string,
): string {
  const flags =
    flag("accept", summary.folders?.known_issues ? accepted : null) + flag("run", summary.id);
  return `gqlconform triage${flags}${folderFlags(summary, folder)}`;
}

/** With no folder known, it is to be run inside the results folder. */
export function reindexCommand(folder: string | undefined): string {
  return `gqlconform reindex${flag("out", folder ?? ".")}`;
}

export function runCommand(suite: Suite, folder: string | undefined): string {
  return `gqlconform run${flag("suite", suite === "parse" ? null : suite)}${flag("out", folder)}`;
}
