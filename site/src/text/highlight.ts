// Colours GraphQL without judging it: most inputs here are broken on purpose.

const TOKEN =
  /(?<comment>#[^\r\n]*)|(?<string>"""(?:\\"""|[^])*?(?:"""|$)|"(?:\\.|[^"\r\n])*"?)|(?<variable>[$@]\w*)|(?<name>[A-Za-z_]\w*)|(?<number>-?\d[\d.]*(?:[eE][+-]?\d*)?)|[^#"$@\w-]+|[^]/gu;

const KEYWORDS = new Set(
  `query mutation subscription fragment on schema scalar type interface union enum input directive
   extend implements repeatable true false null`.split(/\s+/),
);

const STYLES = ["comment", "string", "variable", "number"] as const;

export interface Token {
  style: (typeof STYLES)[number] | "keyword" | undefined;
  start: number;
  end: number;
}

/** The tokens cover the whole text. */
export function highlight(text: string): Token[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: token, index, groups }) => ({
    style: KEYWORDS.has(token) ? "keyword" : STYLES.find((style) => groups?.[style]),
    start: index,
    end: index + token.length,
  }));
}
