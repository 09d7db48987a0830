// The calculator as the page uses it.

import { Calculator, OwnCalculator } from "./calculators.ts";
import { writeLink } from "./links.ts";
import type {
  Action,
  Calls,
  Constants,
  Engine,
  Frame,
  Request,
  Shared,
  Source,
  TextToLoad,
  Wanted,
} from "./protocol.ts";
import { Remote } from "./remote.ts";
import { storedText } from "./store.ts";

class PageEngine implements Engine {
  // `start` fills these in before anyone is given the engine.
  constants!: Constants;
  frame!: Frame;
  /** The calculator on show, and the end of its opening, for which all else waits. */
  private shown!: Calculator;
  private opened!: Promise<Remote>;

  private own?: OwnCalculator;
  private scratch?: Calculator;
  /** For the pure calls. It starts at the first, and again after a failure. */
  private callWorker?: Remote;
  private wanted: Wanted = {};
  private frameListener?: (frame: Frame) => void;
  private requestListener?: (request: Request) => void;

  /** `giveUp` is called if the reader's own calculator cannot be started. */
  constructor(private readonly giveUp: (error: Error) => void) {}

  async start(): Promise<void> {
    this.followAddress();
    await new Promise((resolve) => this.onFrame(resolve));
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("beforeunload", (event) => {
      if (this.own?.hasUnsavedWork() || this.scratch?.hasUnsavedWork()) event.preventDefault();
    });
  }

  act(...actions: Action[]): void {
    this.whenOpen((remote) => remote.tell("act", { actions }));
  }

  want(wanted: Wanted): void {
    this.wanted = wanted;
    this.whenOpen((remote) => remote.tell("want", { wanted }));
  }

  onFrame(listener: (frame: Frame) => void): void {
    this.frameListener = listener;
  }

  onRequest(listener: (request: Request) => void): void {
    this.requestListener = listener;
    this.passRequests();
  }

  call<Name extends keyof Calls>(name: Name, given: Parameters<Calls[Name]>[0]) {
    this.callWorker ??= new Remote(
      () => {},
      () => {
        this.callWorker = undefined;
      },
    );
    return this.callWorker.ask("call", { name, given }) as Promise<ReturnType<Calls[Name]>>;
  }

  async readFile(file: File): Promise<Uint8Array | null> {
    const limit = this.constants.most_text_bytes;
    const bytes = file.size > limit ? null : await file.arrayBuffer().catch(() => null);
    if (bytes) return new Uint8Array(bytes);
    const cause = file.size > limit ? `is over the limit of ${limit >> 20} MiB` : "cannot be read";
    this.act({ type: "report", title: "Not opened", text: `${file.name} ${cause}.` });
    return null;
  }

  openScratch(given: TextToLoad & { label?: string }): void {
    this.showScratch((scratch) => scratch.remote.ask("openScratch", given));
  }

  closeScratch(): boolean {
    if (!this.endScratch()) return false;
    if (location.hash) history.pushState(null, "", location.href.split("#")[0]);
    const isNew = !this.own;
    this.own ??= new OwnCalculator(this.onChange, this.onFailure);
    this.show(this.own, isNew ? this.own.open() : Promise.resolve());
    return true;
  }

  async exportMemory(): Promise<string> {
    return (await this.opened).ask("exportMemory", {});
  }

  importMemory(name: string, text: Source): void {
    this.whenOpen((remote) => remote.tell("importMemory", { name, text }));
  }

  storedText(): string | null {
    return storedText() ?? null;
  }

  discardStored(): void {
    this.own?.discardStored().catch(() => {});
  }

  async shareLink(shared: Shared): Promise<string> {
    return `${location.href.split("#")[0]}#${await writeLink(shared)}`;
  }

  private followAddress(): void {
    const fragment = location.hash.slice(1);
    if (fragment) this.showScratch((scratch) => scratch.openLink(fragment));
    else this.closeScratch();
  }

  /** Gives false if it has an edited program, and the reader would rather keep that. */
  private endScratch(): boolean {
    const question = "The program in this scratch calculator has been edited. Lose the changes?";
    if (this.scratch?.frame.has_unsaved_programs && !confirm(question)) return false;
    this.scratch?.remote.end();
    this.scratch = undefined;
    return true;
  }

  private showScratch(open: (scratch: Calculator) => Promise<void>): void {
    if (!this.endScratch()) return;
    this.scratch = new Calculator(this.onChange, this.onFailure);
    this.show(this.scratch, open(this.scratch));
  }

  /** The page goes on showing the last frame until `calculator` has all that is wanted. */
  private show(calculator: Calculator, opening: Promise<void>): void {
    const { remote } = calculator;
    const constants = this.constants ?? remote.ask("constants", {});
    this.opened = Promise.all([constants, opening]).then(async ([constants]) => {
      this.constants = constants;
      await remote.ask("want", { wanted: this.wanted });
      if (calculator === (this.scratch ?? this.own)) this.shown = calculator;
      this.onChange(calculator);
      return remote;
    });
    this.opened.catch(() => {});
  }

  /** Nothing is done with a calculator that has failed or been closed. */
  private whenOpen(use: (remote: Remote) => void): void {
    this.opened.then(use, () => {});
  }

  /** A link's keys may make requests before there is anyone to take them. */
  private passRequests(): void {
    if (!this.requestListener) return;
    for (const request of this.shown.requests.splice(0)) this.requestListener(request);
  }

  private readonly onChange = (calculator: Calculator): void => {
    if (calculator !== this.shown) return;
    this.frame = calculator.frame;
    this.frameListener?.(this.frame);
    this.passRequests();
  };

  /** The reader's own calculator, as it was last saved, takes the place of one that has failed. */
  private readonly onFailure = (calculator: Calculator, error: Error): void => {
    const isOwn = calculator === this.own;
    if (isOwn) this.own = undefined;
    else this.scratch = undefined;
    if (this.scratch) return;
    if (isOwn && calculator !== this.shown) {
      this.giveUp(error);
      return;
    }
    this.closeScratch();
    const text = `${error.message} You are back at your own calculator, as it was last saved.`;
    this.act({ type: "report", title: "The calculator has stopped", text });
  };
}

export async function startEngine(giveUp: (error: Error) => void): Promise<Engine> {
  const engine = new PageEngine(giveUp);
  await engine.start();
  return engine;
}
