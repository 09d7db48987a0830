// The JSON forms of the views in emulator/views. The C++ structs have the comments on each member.

import type { Action } from "./protocol.ts";

export type ModelName = "32s" | "32sii" | "expanded" | "33s";
export type Family = "32s" | "32sii" | "33s";

export interface Model {
  name: ModelName;
  title: string;
}

// The keypad

export interface KeyView {
  key: number;
  /** From the top left. The first three rows have six columns, and the others five. */
  row: number;
  columns: number;
  role: "function" | "digit" | "left_shift" | "right_shift" | "run_stop" | "cancel";
  legend: string;
  left_legend: string;
  right_legend: string;
  letter: string;
}

export interface DisplayView {
  /** While a menu is open, it has the items too. */
  text: string;
  /** The text by cell: a character, with any radix mark, separator or accent that shares it. */
  cells: string[];
  is_right_aligned: boolean;
  /** The lit ones among `Constants.annunciators`. */
  annunciators: string[];
  /** One for each key of the top row while a menu is open, some perhaps empty; otherwise none. */
  menu: string[];
}

export interface Notice {
  text: string;
  is_error: boolean;
  /** The phrase for the task `cure`, if there is one. */
  cure: string | null;
}

export interface Puzzle {
  discs: number;
  from: number;
  to: number;
}

export interface Tower {
  puzzle: Puzzle;
  /** Pegs 1 to 3, each from the bottom up. Disc 1 is the smallest. */
  pegs: number[][];
  moves: number;
  fewest_moves: number;
  /** The peg whose top disc is lifted, or zero. */
  lifted_from: number;
  /** The rule that a move broke. */
  complaint: string | null;
}

export interface KeypadView {
  /** The title, such as `HP-32SII`. */
  model: string;
  model_name: ModelName;
  family: Family;
  is_scratch: boolean;
  is_running: boolean;
  display: DisplayView;
  lit_key: number | null;
  occupation: "calculating" | "programming" | "equations" | "reading_plot";
  typed: string;
  after_cursor: string;
  meaning: string;
  completions: string[];
  notice: Notice;
  tower: Tower | null;
}

export interface Hint {
  phrase: string;
  /** Null for advice with nothing to press. */
  action: Action | null;
}

/** With no choices it only has to be read. The action `answer` ends it. */
export interface Question {
  title: string;
  text: string;
  choices: { phrase: string; name: string }[];
}

// Memory

export interface RegisterView {
  name: string;
  value: string;
  has_changed: boolean;
  is_indexed: boolean;
  is_watched: boolean;
}

export interface RegistersView {
  /** T, Z, Y, X and LASTx. */
  stack: RegisterView[];
  lifts: boolean;
  variables: RegisterView[];
  indexed: string;
  free_bytes: string;
  returns: string[];
  return_levels: number;
}

export interface LineView {
  /** Zero is PRGM TOP. */
  address: number;
  name: string;
  instruction: string;
  comment: string;
  heading: string[];
  is_label: boolean;
  has_breakpoint: boolean;
  /** From 0 to 4, once the task `heat` has turned it on. */
  heat: number;
  count: number;
}

export interface ListingView {
  lines: LineView[];
  current: number;
  last: number;
  bytes: string;
  /** The run's peak memory, deepest return and real time; empty unless heat is on. */
  heat_remarks: string[];
}

export interface TapeRow {
  text: string;
  operation: string;
  is_input: boolean;
}

/** Places run from 0 at the left or the bottom to 1 at the right or the top. */
export interface PlotView {
  title: string;
  caption: string;
  left: string;
  right: string;
  top: string;
  bottom: string;
  heights: (number | null)[];
  axis: number;
  root: number | null;
  area: [number, number] | null;
}

// The debugger and Hanoi

export interface Call {
  site: string;
  depth: number;
  pending: boolean;
}

export interface DebuggerView {
  step: number;
  earliest_step: number;
  latest_step: number;
  display: string;
  cells: string[];
  narration: string;
  status: string;
  is_error: boolean;
  is_moving: boolean;
  wants_value: boolean;
  registers: RegistersView;
  call_stack: Call[];
  call_tree: Call[];
}

export type Stride = "move" | "call" | "line" | "whole";

export interface HanoiView {
  tower: Tower;
  outcome: "under_way" | "solved" | "failed";
  sentence: string;
  display: string;
  cells: string[];
  model: string;
  step: number;
  is_playing: boolean;
  stride: Stride;
  steps_a_second: number;
  is_recursive: boolean;
  calls: number;
  registers: RegistersView;
  listing: ListingView;
  slots: { site: string; call: string; is_innermost: boolean; is_overflow: boolean }[];
  frames: { variables: RegisterView[]; is_open: boolean; is_live: boolean }[];
  frames_note: string;
  tree: { call: string; lasts: boolean[]; is_pending: boolean }[];
  moves: { number: number; disc: number; from: number; to: number }[];
  languages: string[];
  language: number;
  code: string[];
  code_row: number | null;
}

export interface HelpTopic {
  name: string;
  text: string;
}

// Listings

export interface Diagnostic {
  severity: "note" | "warning" | "error";
  /** Of the text, from 1. */
  row: number | null;
  /** The program line, such as `D09`. */
  line: string | null;
  message: string;
  /** The message never says the remedy, so that the page can offer it as a button. */
  remedy?: "choose_version" | "use_model" | "renumber";
  model?: ModelName;
}

export interface SizeReport {
  bytes: number;
  checksum: string | null;
  verdict: "match" | "mismatch" | "unpublished" | "unknown";
  published_bytes: number | null;
  published_checksum: string | null;
  /** The published checksum is right, but for this other model. */
  published_model?: ModelName;
}

/** As `hp32 check --json`. A null label stands for the lines before the first. */
export interface CheckReport {
  summary: string;
  model: ModelName;
  bytes: number;
  fits: boolean;
  peak_bytes: number | null;
  entries: { label: string | null; asks: string[]; text: string }[];
  labels: (SizeReport & { label: string | null; lines: number })[];
  equations: SizeReport[];
  findings: Diagnostic[];
  models: { model: ModelName; fits: boolean; bytes: number; memory: number; text: string }[];
  examples: { keys: string; expected: string; passed: boolean }[];
}

/** A row of the text that was given, with what became of it. */
export interface TextRow {
  row: number;
  text: string;
  fate: "prose" | "skipped" | "comment" | "claim" | "line" | "refused";
  /** `A02`, or `A02-A09` for the first and last of several. */
  line: string | null;
  cause: string | null;
}

export interface SheetRow {
  /** Empty for a row that is no program line. */
  line: string;
  purpose: string;
  /** `[LS] [+] [√x]`, and what each press but a shift means: `LBL A`. */
  keys: string;
  legends: string;
}

/** As `hp32 shrink --json`, with the summary's sentences. */
export interface Shrunk {
  listing: string;
  summary: string[];
  bytes_before: number;
  bytes: number;
  savings: { lines: string[]; before: string[]; after: string[]; bytes: number; reason: string }[];
  offers: { keep: string; entries: string | null; bytes: number }[];
}
