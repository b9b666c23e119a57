import { useEffect, useState } from "react";
import { decode, messageOf } from "./files";
import type { CheckedInput, Suite } from "./generated/types";

/** The body of `POST /api/check`. */
export interface Question {
  suite: Suite;
  input: string;
  goal?: string;
  edition?: string;
  schema?: string;
  variables?: string;
  operation_name?: string;
}

export type Answer =
  { checked: CheckedInput; failure?: undefined } | { checked?: undefined; failure: string };

const PAUSE_IN_TYPING_MS = 300;

/** The server's answer to this very question, once it has come, and a way to ask again. */
export function useCheck(question: Question): [Answer | undefined, () => void] {
  const body = JSON.stringify(question, (_, value: unknown) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
  const [attempt, setAttempt] = useState(0);
  const [latest, setLatest] = useState<{ body: string; answer: Answer }>();
  useEffect(() => {
    // The server stops a check whose client has left, so a slow one does not hold up the next.
    const request = new AbortController();
    const send = async (): Promise<void> => {
      const answer = await ask(body, request.signal);
      if (!request.signal.aborted) setLatest({ body, answer });
    };
    const timer = setTimeout(() => void send(), PAUSE_IN_TYPING_MS);
    return () => {
      clearTimeout(timer);
      request.abort();
      setLatest(undefined);
    };
  }, [body, attempt]);
  return [latest?.body === body ? latest.answer : undefined, () => setAttempt(attempt + 1)];
}

async function ask(body: string, signal: AbortSignal): Promise<Answer> {
  const path = "api/check";
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, { method: "POST", headers, body, signal });
    const text = await response.text();
    if (!response.ok) return { failure: text };
    const { data, problem } = decode({ kind: "check", path }, text);
    const checked = data?.inputs[0];
    if (checked) return { checked };
    return { failure: `the answer is ${problem?.cause ?? "empty"}: reload the page` };
  } catch (error) {
    return { failure: `is \`gqlconform serve\` still running? (${messageOf(error)})` };
  }
}
