import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import type { Plugin } from "vite";

const MODULE = "virtual:validators";

/** Compiles the results' schema to plain functions, so the page needs neither Ajv nor `eval`. */
export function validators(): Plugin {
  return {
    name: "validators",
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
    load(id) {
      if (id !== `\0${MODULE}`) return null;
      const path = new URL("../src/data/generated/schema.json", import.meta.url);
      const schema = JSON.parse(readFileSync(path, "utf8")) as { properties: object };
      const code = { source: true, esm: true };
      const ajv = new Ajv({ code, allowUnionTypes: true, inlineRefs: false });
      ajv.addSchema(schema, "files");
      const kinds = Object.keys(schema.properties);
      const exports = kinds.map((kind) => [kind, `files#/properties/${kind}`] as const);
      // Node and the bundlers disagree on whether a CommonJS default export needs unwrapping.
      const generate = (standalone as { default?: typeof standalone }).default ?? standalone;
      return generate(ajv, Object.fromEntries(exports));
    },
  };
}
