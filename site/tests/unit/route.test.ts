import fc from "fast-check";
import { expect, test } from "vitest";
import { formatRoute, PARAMETERS, parseRoute, VIEWS, type Route } from "../../src/route/route";

const awkward = fc.oneof(
  fc.string({ unit: "binary", minLength: 1 }),
  fc.string({ unit: fc.constantFrom(...Array.from("/?#&=%+ .\n\0a2")), minLength: 1 }),
);
const routes = fc
  .tuple(
    fc.constantFrom(...VIEWS),
    fc.dictionary(fc.constantFrom("subject", ...PARAMETERS), awkward),
  )
  .map(([view, rest]): Route => ({ ...rest, view }));

test("a route survives a trip through the address bar", () => {
  fc.assert(
    fc.property(routes, (route) => {
      const url = new URL(formatRoute(route), "file:///results/index.html");
      expect(url.pathname).toBe("/results/index.html");
      expect(parseRoute(url.hash)).toEqual(route);
    }),
  );
});

test("any fragment gives a route, which then stays as it is", () => {
  const starts = fc.constantFrom("", "#", "#/finding/", "#/findings?q=", "#/%", "#/rule/\ud800");
  fc.assert(
    fc.property(starts, awkward, (start, rest) => {
      const route = parseRoute(start + rest);
      expect(parseRoute(formatRoute(route))).toEqual(route);
    }),
  );
});

test.each([
  ["", { view: "overview" }],
  ["#/findings?parser=a&q=b+c&kind=&other=d", { view: "findings", parser: "a", q: "b c" }],
  ["#/finding/a-0000?run=r", { view: "finding", subject: "a-0000", run: "r" }],
  ["#/constructor", { view: "unknown" }],
])("%j is read as %j", (fragment, route) => {
  expect(parseRoute(fragment)).toEqual(route);
});
