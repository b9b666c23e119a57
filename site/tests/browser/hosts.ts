// The ways to put a results folder before a browser.

import { execFileSync, spawn, spawnSync, type SpawnSyncReturns } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export interface Host {
  url: string;
  stop: () => Promise<unknown>;
}

const PAGE = new URL("../../dist/index.html", import.meta.url);

function binary(): string {
  const path = resolve(process.env.GQLCONFORM ?? "../target/release/gqlconform");
  if (!existsSync(path)) throw new Error(`no binary at ${path}: build it, or set GQLCONFORM`);
  return path;
}

/** Gives what it printed. */
export function gqlconform(...args: string[]): string {
  return execFileSync(binary(), args, { stdio: "pipe", encoding: "utf8" });
}

/** Runs a command from the page in a shell, by default far from any results or registry. */
export function pasted(command: string, cwd = tmpdir()): SpawnSyncReturns<string> {
  const script = `gqlconform() { "$0" "$@"; }; ${command}`;
  return spawnSync("sh", ["-c", script, binary()], { cwd, encoding: "utf8" });
}

export async function gqlconformServe(out: string, ...flags: string[]): Promise<Host> {
  const server = spawn(binary(), ["serve", "--out", out, "--port", "0", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  const stop = (): Promise<unknown> => {
    server.kill();
    return ended;
  };
  for await (const line of createInterface(server.stdout)) {
    const [url] = /http:\/\/\S+/.exec(line) ?? [];
    if (url) return { url, stop };
  }
  throw new Error("gqlconform serve ended without printing its URL");
}

/** A plain file host, with the folder under a sub-path. It falls back on the committed page. */
export async function fileHost(out: string): Promise<Host> {
  const base = "/some/sub-path/";
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://host");
    const path = join(out, decodeURIComponent(pathname.slice(base.length)) || "index.html");
    const source = pathname === base && !existsSync(path) ? PAGE : path;
    if (!pathname.startsWith(base) || !path.startsWith(out) || !existsSync(source)) {
      response.writeHead(404).end();
      return;
    }
    const type = pathname === base ? "text/html" : "application/json";
    response.writeHead(200, { "Content-Type": type }).end(readFileSync(source));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const stop = (): Promise<unknown> => {
    server.close().closeAllConnections();
    return once(server, "close");
  };
  return { url: `http://127.0.0.1:${port}${base}`, stop };
}
