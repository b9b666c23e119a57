/** Counts of passes by check, and the shortest failure of each. */

interface Count {
  passed: number;
  total: number;
  /** The share of passes that the check needs. */
  needed: number;
  failure?: string;
}

export class Tally {
  readonly #counts = new Map<string, Count>();

  /** Records one run of a check, which gives its complaints. One that throws has failed. */
  record(check: string, input: string, run: () => string[], needed = 1): void {
    const count = this.#counts.get(check) ?? { passed: 0, total: 0, needed };
    this.#counts.set(check, count);
    let complaints: string[];
    try {
      complaints = run();
    } catch (error) {
      complaints = [String(error)];
    }
    count.total += 1;
    if (complaints.length === 0) {
      count.passed += 1;
      return;
    }
    const failure = `${complaints.join("\n")}\n${input}`;
    if (failure.length < (count.failure?.length ?? Infinity)) count.failure = failure;
  }

  /** Prints the counts, and says whether there were any and all were high enough. */
  report(): boolean {
    let holds = this.#counts.size > 0;
    if (!holds) console.error("no samples on standard input");
    for (const [check, count] of [...this.#counts].sort(([a], [b]) => a.localeCompare(b))) {
      console.log(`${check}: ${String(count.passed)} of ${String(count.total)}`);
      if (count.passed < count.total * count.needed) {
        holds = false;
        console.error(`FAILED ${check}: ${count.failure ?? ""}\n`);
      }
    }
    return holds;
  }
}
