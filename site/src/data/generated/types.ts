// Generated from runner/src/results/ by `npm run build`. Do not edit.

export type Edition = "October2021" | "September2025" | "draft";
export type Goal = "executable" | "schema" | "document";
export type Status = "accepted" | "rejected" | "panicked" | "crashed" | "timed-out" | "out-of-memory" | "skipped";
export type Class = "bug" | "edition" | "limit" | "early-validation" | "disputed";
export type Language = "graphql" | "json";
export type FindingId = string;
export type FindingKind =
  | "crash"
  | "out-of-memory"
  | "timeout"
  | "panic"
  | "superlinear"
  | "wrong-tree"
  | "rejects-valid"
  | "accepts-invalid"
  | "bad-print"
  | "bad-position"
  | "nondeterministic"
  | "wrong-response";
export type SpecRule = string;
export type Severity = "crash" | "wrong-answer" | "refuses-valid" | "accepts-invalid" | "diagnostic";
export type CaseEntry = {
  expected: Status;
  goal: Goal;
  id: string;
} & (
  | {
      input: string;
    }
  | {
      input_base64: string;
    }
);
export type Rule = string;
export type Gate = string;
export type Role = "parser" | "witness" | "planner" | "engine";
export type State = "new" | "known" | "fixed" | "regressed" | "hidden" | "changed";
export type Input =
  | {
      input: string;
    }
  | {
      input_base64: string;
    };
export type Suite = "parse" | "validate" | "plan" | "execute" | "schema";
export type IssueStatus = "open" | "fixed" | "wontfix";
export type Finding = {
  background?: Background | null;
  class: Class;
  confirmed_by: string[];
  count: number;
  diff?: string | null;
  evidence?: Evidence[];
  expected: string;
  forms?: Form[];
  gate: Gate;
  goal: Goal;
  id: FindingId;
  kind: FindingKind;
  known_issue?: string | null;
  mark?: Mark | null;
  occurrences: Occurrence[];
  operation_name?: string | null;
  printed?: string | null;
  recipe?: string | null;
  report?: string | null;
  rule: SpecRule;
  schema?: string | null;
  seen: string;
  severity?: Severity | null;
  shows_in?: Goal[];
  spec_url: string;
  state: State;
  status: Status;
  suite?: Suite;
  title: string;
  unlisted_occurrences?: number;
  variables?: string | null;
  verdicts: {
    [k: string]: Verdict;
  };
} & (
  | {
      input: string;
    }
  | {
      input_base64: string;
    }
);
export type Scope = "full" | "filtered";

export interface Files {
  check: CheckReport;
  corpus: CorpusFile;
  history: HistoryFile;
  impls: ImplsFile;
  issues: KnownIssuesFile;
  results: ResultsFile;
  runs: RunsFile;
  summary: Summary;
}
export interface CheckReport {
  edition: Edition;
  format: number;
  inputs: CheckedInput[];
}
export interface CheckedInput {
  goal: Goal;
  line?: number;
  parsers: {
    [k: string]: CheckedParser;
  };
  path: string;
  reference: ReferenceVerdict;
}
export interface CheckedParser {
  expected?: Status | null;
  findings: CheckedFinding[];
  message?: string | null;
  not_judged?: string | null;
  response?: string | null;
  status: Status;
  version: string;
}
export interface CheckedFinding {
  class: Class;
  confirmed_by: string[];
  evidence?: Evidence[];
  id: FindingId;
  kind: FindingKind;
  known_issue?: string | null;
  line: number;
  rule: SpecRule;
  seen: string;
  severity: Severity;
  spec_url: string;
  title: string;
}
export interface Evidence {
  label: string;
  language: Language;
  text: string;
}
export interface ReferenceVerdict {
  message?: string | null;
  offset?: number | null;
  rule?: SpecRule | null;
  status: Status;
}
export interface CorpusFile {
  format: number;
  rules: RuleEntry[];
}
export interface RuleEntry {
  cases: CaseEntry[];
  rule: Rule;
  section: string;
  url: string;
}
export interface HistoryFile {
  format: number;
  impl: string;
  runs: HistoryPoint[];
}
export interface HistoryPoint {
  appeared: FindingId[];
  bugs: number;
  crashes: number;
  disappeared: FindingId[];
  edition: Edition;
  run: string;
  score?: number | null;
  started: string;
  version: string;
}
export interface ImplsFile {
  format: number;
  impls: {
    [k: string]: ImplInfo;
  };
}
export interface ImplInfo {
  gates: Gate[];
  goals: Goal[];
  has_manifest?: boolean;
  losses: string[];
  repository: string;
  role: Role;
  version: string;
}
export interface KnownIssuesFile {
  format: number;
  issues: KnownIssueEntry[];
}
export interface KnownIssueEntry {
  changes: StateChange[];
  composable?: boolean | null;
  controls?: Input[];
  effect?: string | null;
  expected: string;
  findings: FindingId[];
  id: string;
  kind?: FindingKind | null;
  notes?: string | null;
  parser: string;
  reproducers: Input[];
  seen: string;
  settings?: Setting[];
  severity?: Severity | null;
  source?: Source | null;
  status: IssueStatus;
  suite?: Suite;
  title: string;
  upstream?: string | null;
  versions: string[];
}
export interface StateChange {
  run: string;
  state?: State | null;
}
export interface Setting {
  operation_name?: string | null;
  schema?: string | null;
  suite?: Suite;
  variables?: string | null;
}
export interface Source {
  crate?: string | null;
  file: string;
  function: string;
  line?: number | null;
}
export interface ResultsFile {
  divergent_cases: {
    [k: string]: FindingId[];
  };
  findings: Finding[];
  format: number;
  limits: Limits;
  rules: {
    [k: string]: RuleTally;
  };
  skipped_cases: string[];
}
export interface Background {
  composable?: boolean | null;
  effect?: string | null;
  notes?: string | null;
  source?: Source | null;
  upstream?: string | null;
  versions: string[];
}
export interface Form {
  id: FindingId;
  input: string;
  operation_name?: string | null;
  schema?: string | null;
  suite?: Suite;
  title: string;
  variables?: string | null;
}
export interface Mark {
  end: number;
  start: number;
}
export interface Occurrence {
  line: number;
  path: string;
}
export interface Verdict {
  divergences: FindingKind[];
  message?: string | null;
  status: Status;
}
export interface Limits {
  depth: DepthLimit[];
  numbers: NumberLimit[];
}
export interface DepthLimit {
  beyond?: Status | null;
  construct: string;
  deepest: number;
}
export interface NumberLimit {
  beyond?: string | null;
  last_exact?: string | null;
  name: string;
}
export interface RuleTally {
  must_accept: Tally;
  must_reject: Tally;
}
export interface Tally {
  passed: number;
  total: number;
}
export interface RunsFile {
  format: number;
  runs: RunEntry[];
}
export interface RunEntry {
  cases: number;
  edition: Edition;
  has_files?: boolean;
  id: string;
  partial: boolean;
  scope: Scope;
  seconds: number;
  seed: number;
  started: string;
  suite?: Suite;
}
export interface Summary {
  cases: number;
  corpus?: string | null;
  coverage?: Coverage | null;
  doubts?: string[];
  edition: Edition;
  excluded: number;
  files?: FilesAccount | null;
  folders?: Folders;
  format: number;
  generated: number;
  harness_faults: string[];
  has_files?: boolean;
  id: string;
  impls: {
    [k: string]: ImplSummary;
  };
  keys?: number | null;
  known_issues: KnownIssueState[];
  no_time_for?: string[];
  parser_seconds?: number | null;
  partial: boolean;
  previous?: string | null;
  reference: string;
  scope: Scope;
  seconds: number;
  seed: number;
  started: string;
  suite?: Suite;
  tool: string;
  witnesses: string[];
}
export interface Coverage {
  paths: number;
  paths_reached: number;
  rules_broken: number;
}
export interface FilesAccount {
  caps: string[];
  distinct: number;
  documents: number;
  files: number;
  invalid: Remarks;
  passed_over: PassedOver[];
  with_made_up_variables: number;
}
export interface Remarks {
  count: number;
  listed: Remark[];
}
export interface Remark {
  line?: number | null;
  message: string;
  path: string;
}
export interface PassedOver {
  count: number;
  listed: Remark[];
  may_be_graphql: boolean;
  reason: string;
}
export interface Folders {
  known_issues?: string | null;
  out?: string | null;
}
export interface ImplSummary {
  adapter?: string | null;
  bugs: number;
  bugs_by_goal?: {
    [k: string]: {
      [k: string]: number;
    };
  };
  bugs_by_kind: {
    [k: string]: number;
  };
  bugs_by_severity?: {
    [k: string]: number;
  } | null;
  crashes: number;
  files?: Outcomes | null;
  findings_by_class: {
    [k: string]: number;
  };
  fingerprint?: string | null;
  gates: Gate[];
  goals: Goal[];
  has_manifest?: boolean;
  losses: string[];
  megabytes_per_second?: number | null;
  new_bugs: number;
  repository: string;
  reused_from?: string | null;
  role: Role;
  score?: number | null;
  scored_rules?: number | null;
  since_previous?: Changes | null;
  statuses: {
    [k: string]: number;
  };
  tally?: SuiteTally | null;
  unanswered?: number;
  version: string;
}
export interface Outcomes {
  agreed: number;
  capped: number;
  died: number;
  misread: number;
  not_judged: {
    [k: string]: number;
  };
  without_a_finding: Remarks;
  wrongly_accepted: number;
  wrongly_rejected: number;
}
export interface Changes {
  appeared: FindingLabel[];
  fixed: FindingLabel[];
}
export interface FindingLabel {
  class: Class;
  id: FindingId;
  title: string;
}
export interface SuiteTally {
  excluded: number;
  rules: {
    [k: string]: Tally;
  };
}
export interface KnownIssueState {
  controls?: Replay[];
  id: string;
  impl?: string | null;
  reason?: string | null;
  reproducers?: Replay[];
  state: State;
}
export interface Replay {
  fails: boolean;
  message?: string | null;
  status: Status;
}
