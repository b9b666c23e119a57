import type { Transport } from "./files";

/** Whether `gqlconform serve` is at the other end, and so can check an input. */
export function isLive(): boolean {
  return document.querySelector('meta[name="gqlconform-host"][content="live"]') !== null;
}

export const transport: Transport = (path) =>
  location.protocol === "file:" ? readTwin(path) : request(path);

async function request(path: string): Promise<string | null> {
  const response = await fetch(path, { cache: "no-cache" });
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.text();
}

/** From disk, `fetch` is refused but a script is not. See `publish` in lib.rs. */
function readTwin(path: string): Promise<string | null> {
  return new Promise((resolve) => {
    const script: HTMLScriptElement & { json?: string } = document.createElement("script");
    const finish = (text: string | null): void => {
      script.remove();
      resolve(text);
    };
    script.onload = () => finish(script.json ?? "");
    script.onerror = () => finish(null);
    script.src = `${path}.js`;
    document.head.append(script);
  });
}
