import { useSyncExternalStore } from "react";
import { formatRoute, parseRoute, type Parameter, type Route } from "./route";

let current = parseRoute(location.hash);
const listeners = new Set<() => void>();

function show(fragment: string): void {
  current = parseRoute(fragment);
  for (const listener of listeners) listener();
}

addEventListener("hashchange", () => show(location.hash));

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useRoute(): Route {
  return useSyncExternalStore(subscribe, () => current);
}

/** For what need not be drawn again at each change of a filter. */
export function useParameter(name: Parameter): string | undefined {
  return useSyncExternalStore(subscribe, () => current[name]);
}

/** Goes to another page: a new history entry, read from the top. */
export function visit(route: Route): void {
  const fragment = formatRoute(route);
  if (fragment !== location.hash) history.pushState(null, "", fragment);
  show(fragment);
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
}

/** Changes this page's settings in place, so that Back leaves the page and not one keystroke. */
export function adjust(change: Partial<Route>): void {
  const fragment = formatRoute({ ...current, ...change });
  try {
    history.replaceState(null, "", fragment);
  } catch {
    // Safari limits how often this may be called. The next change brings the URL up to date.
  }
  show(fragment);
}
