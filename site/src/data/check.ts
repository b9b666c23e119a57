import { useEffect, useState } from "react";
import { decode, messageOf } from "./files";
import type { CheckedInput } from "./generated/types";

export interface Question {
  input: string;
  goal?: string;
  edition?: string;
}

export interface Answer {
  question: Question;
  checked?: CheckedInput;
  failure?: string;
}

const PAUSE_IN_TYPING_MS = 300;

/** The server checks one input at a time, so a question waits here, where it can be dropped. */
let previous: Promise<unknown> = Promise.resolve();

/** The server's latest answer, which may be to an earlier question. */
export function useCheck({ input, goal, edition }: Question): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => {
    let wanted = true;
    const send = async (): Promise<void> => {
      if (wanted) setAnswer(await ask({ input, goal, edition }));
    };
    const timer = setTimeout(() => {
      previous = previous.then(send);
    }, PAUSE_IN_TYPING_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [input, goal, edition]);
  return answer;
}

async function ask(question: Question): Promise<Answer> {
  const path = "api/check";
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...question, input: question.input.toWellFormed() }),
    });
    const text = await response.text();
    if (!response.ok) return { question, failure: text };
    const { data, problem } = decode({ kind: "check", path }, text);
    const checked = data?.inputs[0];
    if (checked) return { question, checked };
    return { question, failure: `the answer is ${problem?.cause ?? "empty"}: reload the page` };
  } catch (error) {
    return { question, failure: `is \`gqlconform serve\` still running? (${messageOf(error)})` };
  }
}
