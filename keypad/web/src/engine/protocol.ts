// All that passes between the page and the calculator. It mirrors emulator/controller/actions.h.

import type {
  CheckReport,
  DebuggerView,
  Diagnostic,
  HanoiView,
  HelpTopic,
  Hint,
  KeypadView,
  KeyView,
  ListingView,
  Model,
  ModelName,
  PlotView,
  Puzzle,
  Question,
  RegistersView,
  SheetRow,
  Shrunk,
  Stride,
  TapeRow,
  TextRow,
} from "./views.ts";

export type * from "./views.ts";

/** Pasted text, or a file's bytes as they are: the core tells their encoding and format. */
export type Source = string | Uint8Array;

export type EditKey =
  "enter" | "backspace" | "cancel" | "complete" | "run_stop" | "up" | "down" | "left" | "right";

export type Task =
  | "undo"
  | "redo"
  | "cure"
  | "choose_model"
  | "open"
  | "save"
  | "help"
  | "debug"
  | "hanoi"
  | "graph"
  | "leave"
  | "remove_hanoi"
  | "heat"
  | "check"
  | "shrink"
  | "replay";

export type Action =
  | { type: "press"; key: number }
  | { type: "type"; text: string }
  | { type: "paste"; text: string }
  | { type: "edit_key"; key: EditKey }
  | { type: "task"; task: Task }
  | {
      type: "open_text";
      name: string;
      text: Source;
      version?: number;
      on_clash?: "ask" | "replace" | "replace_all" | "rename";
      /** An edit of the listing: with `replace_all` it keeps breakpoints and asks nothing. */
      is_edit?: boolean;
    }
  /** With no choice it puts the question away. */
  | { type: "answer"; choice?: number }
  | { type: "report"; title: string; text: string }
  /** An empty label is PRGM TOP. */
  | { type: "run_label"; label: string }
  // The debugger. A `line` is a `LineView.address`.
  | {
      type: "goal";
      kind: "into" | "over" | "out" | "line" | "onward";
      backwards?: boolean;
      line?: number;
    }
  | { type: "seek"; step: number }
  | { type: "start_at"; label: string }
  | { type: "give_value"; text: string }
  | { type: "toggle_breakpoint"; line: number }
  /** By `RegisterView.name`. */
  | { type: "toggle_watch"; variable: string }
  | { type: "clear_breakpoints" }
  /** These two go to Hanoi if it is open, and otherwise to the debugger. `play` also pauses. */
  | { type: "play"; backwards?: boolean }
  | { type: "change_pace"; levels: number }
  // Hanoi
  | { type: "step_hanoi"; stride?: Stride; backwards?: boolean }
  | { type: "set_puzzle"; puzzle: Puzzle }
  | { type: "set_language"; index: number }
  | { type: "swap_method" };

export type Screen = "keypad" | "help" | "graph" | "debugger" | "hanoi" | "check" | "shrink";

/** What the controller asks of the page. */
export type Request =
  | { type: "show"; screen: Screen }
  | { type: "show_listing"; text: string }
  | { type: "choose_file"; is_for_saving: boolean };

/** The views to be made beside those of every frame. A `reach` counts lines to either side. */
export interface Wanted {
  registers?: boolean;
  tape?: boolean;
  plot?: boolean;
  source?: boolean;
  debugger?: boolean;
  listing?: { offset: number; reach: number };
  equations?: { reach: number };
  hanoi?: { reach: number };
}

export interface Views {
  faceplate: KeyView[];
  keypad: KeypadView;
  hints: Hint[];
  question: Question | null;
  /** A scratch calculator holds something that is nowhere else. */
  has_unsaved_work: boolean;
  has_unsaved_programs: boolean;
  // These are null unless they are wanted and exist.
  registers: RegistersView | null;
  tape: TapeRow[] | null;
  plot: PlotView | null;
  /** Memory's programs and equations as a listing with no line numbers, to be edited. */
  source: string | null;
  debugger: DebuggerView | null;
  listing: ListingView | null;
  equations: ListingView | null;
  hanoi: HanoiView | null;
}

export interface StorageStatus {
  /**
   * Only `kept` is saved. `scratch` was opened by a link or `openScratch`; `elsewhere` is a copy, since another tab
   * has the memory; `damaged` leaves what is stored alone until `discardStored`.
   */
  state: "kept" | "scratch" | "elsewhere" | "blocked" | "full" | "damaged";
  /** For the reader; empty while it is `kept`. */
  message: string;
}

/** A view that has not changed is the same object as in the frame before. */
export interface Frame extends Views {
  storage: StorageStatus;
}

export interface Constants {
  version: string;
  models: Model[];
  /** Their names, in the display's order. */
  annunciators: string[];
  display_cells: number;
  most_discs: number;
  most_text_bytes: number;
  programs: { name: string; title: string; text: string }[];
}

export interface TextToLoad {
  /** A listing, a page, or a .d32, .raw or memory file. */
  text: Source;
  model?: ModelName;
  version?: number;
  renumber?: boolean;
}

/** The result is null exactly when there is an error among the diagnostics. */
export interface Outcome<Result> {
  result: Result | null;
  diagnostics: Diagnostic[];
}

export type ListingFormat = "clean" | "keystrokes" | "d32" | "raw" | "bbcode";

/** Functions of their arguments alone. They have their own worker, and never hold up the keys. */
export interface Calls {
  /** `got` has checksums from one's own calculator: `C=1FF0`, or `2=13E3` for an equation. */
  check(given: TextToLoad & { got?: string[] }): Outcome<CheckReport> & {
    /** Those that are not blank, even if the text is refused. None for a .raw or memory file. */
    rows: TextRow[];
    /** A few words on each, if the text has several. */
    versions: string[];
    /** Where each program line stands in the text. */
    lines: { address: number; name: string; row: number }[];
  };
  sheet(given: TextToLoad): Outcome<SheetRow[]>;
  /** The bytes of a file; all but `raw` are UTF-8. */
  print(given: TextToLoad & { format: ListingFormat; ascii?: boolean }): Outcome<Uint8Array>;
  /** `keep` names stack levels, as in `xy`. */
  shrink(given: TextToLoad & { keep?: string }): Outcome<Shrunk>;
  help(given: { word: string; model: ModelName }): HelpTopic[];
}

export interface Shared {
  listing?: string;
  model?: ModelName;
  keys?: string;
}

/** `startEngine()` in engine.ts gives this, once there is a first frame. */
export interface Engine {
  readonly constants: Constants;
  /** The latest. */
  readonly frame: Frame;
  /** Actions given together wait for the runs that they start, as the words of a script do. */
  act(...actions: Action[]): void;
  /** Replaces what was wanted before. */
  want(wanted: Wanted): void;
  /** Each of these two replaces the listener that it was given before. */
  onFrame(listener: (frame: Frame) => void): void;
  onRequest(listener: (request: Request) => void): void;

  call<Name extends keyof Calls>(
    name: Name,
    given: Parameters<Calls[Name]>[0],
  ): Promise<ReturnType<Calls[Name]>>;

  /** A file's bytes. If it is too large or unreadable, a question says so and this gives null. */
  readFile(file: File): Promise<Uint8Array | null>;
  /** Shows a new scratch calculator with this text, and runs the label if one is given. */
  openScratch(given: TextToLoad & { label?: string }): void;
  /**
   * Goes back to the reader's own calculator, and takes any link out of the address. Both of these
   * ask before a scratch calculator's edited program is lost. This gives false if it is to stay.
   */
  closeScratch(): boolean;

  /** All of memory, as the file that `hp32 --state` opens. */
  exportMemory(): Promise<string>;
  /** Replaces all of memory, as one change to undo. A question says why if it cannot. */
  importMemory(name: string, text: Source): void;
  /** What the browser holds, as it is, so that damaged memory can be saved to a file. */
  storedText(): string | null;
  /** Gives up damaged memory, and keeps this calculator in its place. */
  discardStored(): void;
  /** The whole address. It rejects, with a message for the reader, if that would be too long. */
  shareLink(shared: Shared): Promise<string>;
}
