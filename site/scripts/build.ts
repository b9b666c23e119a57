// Rust types -> JSON Schema -> TypeScript types and validators -> dist/index.html.
// With --check it writes nothing, and fails if a committed file differs from what it would write.
// With --page-only it keeps the committed types, and so needs no Rust toolchain.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { compile, type JSONSchema } from "json-schema-to-typescript";
import { build } from "vite";

const MAX_GZIPPED_BYTES = 200_000;
const checking = process.argv.includes("--check");

function emit(path: string, text: string): void {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  if (checking) {
    console.error(`site/${path} is stale: run \`npm run build\` in site/, and commit it`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}

/** Keeps what decides a file's shape, so that rewording a Rust comment makes nothing stale. */
function simplify(key: string, value: unknown): unknown {
  if (["description", "format"].includes(key) && typeof value === "string") return undefined;
  // The page only prints these, so it takes any name.
  if (key === "Rule" || key === "SpecRule" || key === "Gate") return { type: "string" };
  if (typeof value !== "object" || value === null) return value;
  const { oneOf, allOf, properties, additionalProperties } = value as JSONSchema;
  if (allOf?.length === 1) return allOf[0];
  // An enum with comments on its variants.
  if (oneOf?.every((variant) => variant.type === "string")) {
    const names = oneOf.flatMap((variant): unknown => variant.enum ?? variant.const);
    return { type: "string", enum: names };
  }
  // A map whose keys are an enum.
  if (properties && additionalProperties === false && !("required" in value)) {
    return { type: "object", additionalProperties: Object.values(properties)[0] };
  }
  // A struct with a flattened enum.
  if (oneOf && properties) return { allOf: [{ ...value, oneOf: undefined }, { oneOf }] };
  return value;
}

async function generateTypes(): Promise<void> {
  // With the whole workspace's features, the example is the one that the tests have built.
  const example = ["run", "--quiet", "--manifest-path=../Cargo.toml", "--example=results_schema"];
  const printed = execFileSync("cargo", example, { stdio: ["ignore", "pipe", "inherit"] });
  const schema = JSON.stringify(JSON.parse(printed.toString(), simplify), null, 1);
  emit("src/data/generated/schema.json", `${schema}\n`);
  emit(
    "src/data/generated/types.ts",
    await compile(JSON.parse(schema) as JSONSchema, "Files", {
      additionalProperties: false,
      bannerComment: "// Generated from runner/src/results/ by `npm run build`. Do not edit.",
    }),
  );
}

if (!process.argv.includes("--page-only")) await generateTypes();

// Under any other value, Vite would bundle React's development build.
process.env.NODE_ENV = "production";
const built = await build({ logLevel: "warn", build: { write: false } });
const page = "output" in built ? built.output.find((file) => file.type === "asset") : undefined;
if (page?.fileName !== "index.html") throw new Error("the build made no index.html");
emit("dist/index.html", page.source.toString());

const gzipped = gzipSync(page.source).length;
console.log(`dist/index.html: ${(gzipped / 1000).toFixed(1)} KB gzipped`);
if (gzipped > MAX_GZIPPED_BYTES) throw new Error(`the limit is ${MAX_GZIPPED_BYTES} bytes`);
