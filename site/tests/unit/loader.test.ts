import fc from "fast-check";
import { expect, test } from "vitest";
import { decode, files, load, type DataFile, type Kind } from "../../src/data/files";
import { ownerOf } from "../../src/data/findings";
import { synthetic } from "../synthetic";

const folder = synthetic({ runs: 3, findings: 14 });
const wanted: DataFile<Kind>[] = [
  files.runs(),
  files.issues(),
  files.history("alpha"),
  files.corpus("0"),
  files.summary("run-0"),
  files.results("run-0", "alpha"),
];
const anyFile = fc.constantFrom(...wanted);
const textOf = ({ path }: DataFile<Kind>) => JSON.stringify(folder.get(path.slice("data/".length)));

test.each(wanted)("$path loads, with fields that a later version adds", async (file) => {
  const data = { ...(JSON.parse(textOf(file)) as object), later: 1 };
  expect(await load(file, () => Promise.resolve(JSON.stringify(data)))).toEqual({ data });
});

test("a file that was cut short is damaged", () => {
  fc.assert(
    fc.property(anyFile, fc.nat(), (file, length) => {
      const text = textOf(file);
      const { problem } = decode(file, text.slice(0, length % text.length));
      expect(problem).toMatchObject({ cause: "damaged", path: file.path });
    }),
  );
});

test("other text, and other JSON, is damaged", () => {
  const versioned = fc.jsonValue().map((runs) => JSON.stringify({ format: 1, runs: [runs] }));
  fc.assert(
    fc.property(anyFile, fc.oneof(fc.string(), fc.json(), versioned), (file, text) => {
      expect(decode(file, text).problem?.cause).toBe("damaged");
    }),
  );
});

test("a value of the wrong type, at any depth, is damage, and its place is named", () => {
  fc.assert(
    fc.property(anyFile, fc.array(fc.nat(), { minLength: 1, size: "medium" }), (file, steps) => {
      const data = JSON.parse(textOf(file)) as Record<string, unknown>;
      let [parent, key, value, top]: [typeof data, string, unknown, string] = [data, "", data, ""];
      for (const step of steps) {
        if (typeof value !== "object" || value === null) break;
        const keys = Object.keys(value).filter((name) => name !== "format");
        if (keys.length === 0) break;
        [parent, key] = [value as typeof data, keys[step % keys.length] ?? ""];
        value = parent[key];
        top ||= key;
      }
      parent[key] = typeof value === "boolean" ? "true" : true;
      const { problem } = decode(file, JSON.stringify(data));
      expect(problem?.cause).toBe("damaged");
      expect(problem?.detail).toContain(`/${top}`);
    }),
  );
});

test("a newer format is reported as that, whatever its shape", () => {
  const contents = fc.dictionary(fc.string(), fc.jsonValue());
  fc.assert(
    fc.property(anyFile, fc.integer({ min: 2 }), contents, (file, format, rest) => {
      const { problem } = decode(file, JSON.stringify({ ...rest, format }));
      expect(problem).toEqual({ cause: "newer", path: file.path, detail: String(format) });
    }),
  );
});

test("a missing file is told from one that can't be reached", async () => {
  const missing = await load(files.runs(), () => Promise.resolve(null));
  expect(missing.problem?.cause).toBe("missing");
  const unreachable = await load(files.runs(), () => Promise.reject(new Error("offline")));
  expect(unreachable.problem).toMatchObject({ cause: "unreachable", detail: "offline" });
});

test("no name in the data leads out of the data folder", () => {
  const names = fc.oneof(
    fc.constantFrom("..", "../..", "//host", "\\..\\", "%2e%2e", "?", "#", "\ud800"),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(names, names, (run, parser) => {
      const url = new URL(files.results(run, parser).path, "https://host/results/");
      expect(url.origin + url.pathname).toMatch(/^https:\/\/host\/results\/data\/.*\.json$/);
    }),
  );
});

test("a finding belongs to the version whose file it came from", () => {
  const text = textOf(files.results("run-0", "alpha"));
  for (const parser of ["alpha", "alpha@0.1.0", "alpha@path"]) {
    const findings = decode(files.results("run-0", parser), text).data?.findings ?? [];
    expect(new Set(findings.map(ownerOf))).toEqual(new Set([parser]));
  }
});
