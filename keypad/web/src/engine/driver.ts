// Drives the controller: gives it actions and the time, and sends out its frames and its memory.

import type { Core } from "./core.ts";
import type { News, Scratch } from "./messages.ts";
import type { Action, Request, Source, Views, Wanted } from "./protocol.ts";

/** The longest that a run goes on before the worker looks for a key, in milliseconds. */
const sliceTime = 8;
/** The time between frames while it is busy. */
const frameTime = 80;
/** The lines between two looks at the clock. The most are for lines that have proved quick. */
const linesPerTick = { least: 2048, most: 16384 };
const ticksPerSlice = 64;

export class Driver {
  private wanted: Wanted = {};
  private isKept = false;
  private keptText = "";
  private nextFrame = 0;
  private lines = linesPerTick.least;
  private timer?: ReturnType<typeof setTimeout>;
  /** A message to itself comes at once, where a timer would wait 4 ms. */
  private readonly wakeUp = new MessageChannel();
  private isWaking = false;

  constructor(
    private readonly core: Core,
    private readonly tell: (news: News) => void,
    fail: (error: unknown) => void,
  ) {
    this.wakeUp.port1.onmessage = () => {
      this.isWaking = false;
      try {
        this.work(false);
      } catch (error) {
        fail(error);
      }
    };
  }

  openMemory(stored: string | null, is_kept: boolean): string | null {
    const given = { is_kept, is_stored: stored !== null };
    const fault = this.core.send<string | null>("open_memory", given, stored ?? "").json;
    this.isKept = is_kept && fault === null;
    this.keptText = "";
    this.work(true);
    return fault;
  }

  openScratch({ text, ...given }: Scratch): void {
    const isOpen = this.core.send("open_link", { ...given, now: performance.now() }, text).json;
    const label = isOpen && "label" in given ? given.label : undefined;
    this.act(label === undefined ? [] : [{ type: "run_label", label }]);
  }

  act(actions: Action[]): void {
    for (const given of actions) {
      const isFile = given.type === "open_text";
      const action = isFile ? { ...given, text: undefined } : given;
      this.core.send("act", { action, now: performance.now() }, isFile ? given.text : "");
    }
    this.work(true);
  }

  want(wanted: Wanted): void {
    this.wanted = wanted;
    if (this.sendFrame()) this.keepMemory();
  }

  importMemory(name: string, text: Source): void {
    this.core.send("import_memory", { name, now: performance.now() }, text);
    this.work(true);
  }

  exportMemory(): { text: string; fault: string | null } {
    const { json, file } = this.core.send<string | null>("export_memory");
    return { text: new TextDecoder().decode(file), fault: json };
  }

  private work(hasActed: boolean): void {
    let now = performance.now();
    const end = now + sliceTime;
    let due: number;
    let ticks = 0;
    do {
      due = this.core.tick(now, this.lines);
      ticks++;
      now = performance.now();
    } while (due <= now && now < end);

    const isBusy = due <= now;
    const lines = isBusy ? Math.round((this.lines * ticks) / ticksPerSlice) : 0;
    this.lines = Math.min(Math.max(lines, linesPerTick.least), linesPerTick.most);
    const mustKeep = (hasActed || !isBusy || now >= this.nextFrame) && this.sendFrame();
    // A closing page cannot wait for its worker, so memory is kept at once after every action.
    if (hasActed || mustKeep) this.keepMemory();
    clearTimeout(this.timer);
    if (isBusy) this.wake();
    else if (Number.isFinite(due)) this.timer = setTimeout(() => this.wake(), Math.ceil(due - now));
  }

  private wake(): void {
    if (!this.isWaking) this.wakeUp.port2.postMessage(null);
    this.isWaking = true;
  }

  /** Gives true if the controller asks for memory to be kept. */
  private sendFrame(): boolean {
    const start = performance.now();
    const { views, requests, must_keep } = this.core.send<{
      views: Partial<Views>;
      requests: Request[];
      must_keep: boolean;
    }>("frame", { wanted: this.wanted }).json;
    if (Object.keys(views).length + requests.length > 0)
      this.tell({ type: "frame", views, requests });
    // Large views come less often, so that they take at most a twentieth of a run's time.
    this.nextFrame = start + Math.max(frameTime, 20 * (performance.now() - start));
    return must_keep;
  }

  private keepMemory(): void {
    if (!this.isKept) return;
    const memory = this.exportMemory();
    if (memory.text !== this.keptText) this.tell({ type: "memory", ...memory });
    this.keptText = memory.text;
  }
}
