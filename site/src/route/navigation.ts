import { useSyncExternalStore } from "react";
import { flushSync } from "react-dom";
import { currentPlace, goTo, type Place } from "./place";
import { formatRoute, parseRoute, type Parameter, type Route } from "./route";

/** What an entry of the browser's history holds beyond its address. */
interface Entry {
  remembered: Map<string, unknown>;
  /** Where the reader left it. */
  place?: Place;
}

const entries = new Map<unknown, Entry>();
const listeners = new Set<() => void>();

/** The browser's current entry, which is given a key as its state when it is first seen. */
function currentEntry(): Entry {
  if (history.state === null) history.replaceState(Math.random(), "");
  const entry = entries.get(history.state) ?? { remembered: new Map() };
  entries.set(history.state, entry);
  return entry;
}

let route = parseRoute(location.hash);
let entry = currentEntry();

function notify(): void {
  for (const listener of listeners) listener();
}

function arrive(): void {
  entry.place = currentPlace();
  [route, entry] = [parseRoute(location.hash), currentEntry()];
  // The view must be drawn before its place can be found.
  flushSync(notify);
  goTo(entry.place);
}

// The browser would scroll before the view is drawn.
history.scrollRestoration = "manual";
addEventListener("popstate", arrive);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useRoute(): Route {
  return useSyncExternalStore(subscribe, () => route);
}

/** For what need not be drawn again at each change of a filter. */
export function useParameter(name: Parameter): string | undefined {
  return useSyncExternalStore(subscribe, () => route[name]);
}

/** State that Back and Forward bring back. `name` tells it from the rest of the view's. */
export function useRemembered<T>(name: string, initial: T): [T, (value: T) => void] {
  const value = useSyncExternalStore(subscribe, () => entry.remembered.get(name) as T | undefined);
  const remember = (value: T): void => {
    entry.remembered.set(name, value);
    notify();
  };
  return [value ?? initial, remember];
}

/** Whether the reader has come back to this view, and so has a place in it already. */
export function isReturning(): boolean {
  return entry.place !== undefined;
}

/** Goes to another page: a new history entry, read from the top. */
export function visit(to: Route): void {
  const fragment = formatRoute(to);
  if (fragment === location.hash) {
    goTo();
    return;
  }
  history.pushState(null, "", fragment);
  arrive();
}

/** Changes this page's settings in place, so that Back leaves the page and not one keystroke. */
export function adjust(change: Partial<Route>): void {
  const fragment = formatRoute({ ...route, ...change });
  try {
    history.replaceState(history.state, "", fragment);
  } catch {
    // Safari limits how often this may be called. The next change brings the URL up to date.
  }
  route = parseRoute(fragment);
  notify();
}
