import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The program that `variable` names, or else the first of `names` on the PATH. */
export function program(variable: string, names: [string, ...string[]]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? paths.find(existsSync);
  if (!path) throw new Error(`no ${names[0]} on PATH: install it, or set ${variable}`);
  return path;
}
