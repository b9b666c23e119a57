// All that the page shows is decided by its URL's fragment: `#/<view>/<subject>?<parameters>`.
// A fragment works from disk and from any sub-path, with no help from a server.

export const VIEWS = [
  "overview",
  "matrix",
  "rule",
  "findings",
  "finding",
  "files",
  "file",
  "issues",
  "issue",
  "parser",
  "compare",
  "try",
  "unknown",
] as const;

export const PARAMETERS = [
  "suite",
  "run",
  "parser",
  "q",
  "line",
  "rule",
  "severity",
  "kind",
  "class",
  "status",
  "listed",
  "show",
  "from",
  "to",
  "goal",
  "edition",
  "input",
  "schema",
  "variables",
  "operation",
] as const;

export type View = (typeof VIEWS)[number];
export type Parameter = (typeof PARAMETERS)[number];

/** An empty value means the same as none. */
export type Route = { view: View; subject?: string } & Partial<Record<Parameter, string>>;

export function formatRoute(route: Route): string {
  const query = new URLSearchParams();
  for (const name of PARAMETERS) if (route[name]) query.set(name, route[name]);
  const subject = route.subject ? `/${encodeURIComponent(route.subject.toWellFormed())}` : "";
  return `#/${route.view}${subject}${query.size > 0 ? `?${query.toString()}` : ""}`;
}

export function parseRoute(fragment: string): Route {
  const [, name, subject, search] = /^#?\/?([^/?]*)\/?([^?]*)(.*)$/s.exec(fragment) ?? [];
  const route: Route = { view: VIEWS.find((view) => view === (name || "overview")) ?? "unknown" };
  if (subject) route.subject = percentDecode(subject);
  const query = new URLSearchParams(search);
  for (const parameter of PARAMETERS) {
    const value = query.get(parameter);
    if (value) route[parameter] = value;
  }
  return route;
}

function percentDecode(text: string): string {
  try {
    return decodeURIComponent(text).toWellFormed();
  } catch {
    return text.toWellFormed();
  }
}
