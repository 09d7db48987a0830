// The two calculators that a page may have: the reader's own, and a scratch one. Each has a worker.

import { readLink } from "./links.ts";
import type { News } from "./messages.ts";
import type { Frame, Request, StorageStatus } from "./protocol.ts";
import { Remote } from "./remote.ts";
import { awaitLock, damaged, statuses, store, storedText, takeLock } from "./store.ts";

export class Calculator {
  /** It has no views until the calculator has been opened. */
  frame = { storage: statuses.scratch } as Frame;
  /** Those that the page has not yet seen to. */
  readonly requests: Request[] = [];
  readonly remote = new Remote(
    (news) => this.hear(news),
    (error) => this.onFailure(this, error),
  );

  constructor(
    private readonly onChange: (calculator: Calculator) => void,
    private readonly onFailure: (calculator: Calculator, error: Error) => void,
  ) {}

  /** True if closing the page would lose something. */
  hasUnsavedWork(): boolean {
    return this.frame.has_unsaved_work;
  }

  async openLink(fragment: string): Promise<void> {
    const link = await readLink(fragment).catch((error: Error) => error);
    const isBad = link instanceof Error;
    await this.remote.ask("openScratch", { ...(isBad ? {} : link), tells_notes: true });
    if (!isBad) return;
    const text = `This link is not right. ${link.message}`;
    await this.remote.ask("act", { actions: [{ type: "report", title: "Not opened", text }] });
  }

  protected hear(news: News): void {
    if (news.type === "frame") this.show(news.views, news.requests);
  }

  protected show(changes: Partial<Frame>, requests: Request[] = []): void {
    this.frame = { ...this.frame, ...changes };
    this.requests.push(...requests);
    this.onChange(this);
  }
}

/** The one with continuous memory. */
export class OwnCalculator extends Calculator {
  /** What storage held when this tab last read or wrote it. */
  private known: string | null = null;
  /** There are changes that storage has refused. */
  private isBehind = false;

  override hasUnsavedWork(): boolean {
    return super.hasUnsavedWork() || this.isBehind;
  }

  async open(): Promise<void> {
    await this.read(await takeLock());
    if (this.frame.storage !== statuses.elsewhere) return;
    // A copy that nobody has changed becomes the real thing when the other tab closes.
    awaitLock(() => {
      const isUnchanged = !this.hasUnsavedWork() && !this.remote.hasEnded();
      if (isUnchanged) this.read(true).catch(() => {});
      return isUnchanged;
    });
  }

  async discardStored(): Promise<void> {
    if (this.frame.storage.state !== "damaged") return;
    const stored = await this.remote.ask("exportMemory", {});
    this.remote.tell("openMemory", { stored, isKept: true });
  }

  private async read(hasLock: boolean): Promise<void> {
    const stored = storedText();
    this.known = stored ?? null;
    const storage: StorageStatus =
      stored === undefined ? statuses.blocked : hasLock ? statuses.kept : statuses.elsewhere;
    this.show({ storage });
    const isKept = storage === statuses.kept;
    const fault = await this.remote.ask("openMemory", { stored: this.known, isKept });
    if (fault !== null && hasLock) this.show({ storage: damaged(fault) });
  }

  protected override hear(news: News): void {
    super.hear(news);
    if (news.type !== "memory") return;
    const storage: StorageStatus =
      news.fault === null
        ? store(news.text, this.known)
        : { state: "full", message: `Memory is not saved: ${news.fault}.` };
    this.isBehind = storage !== statuses.kept;
    if (!this.isBehind) this.known = news.text;
    if (storage !== this.frame.storage) this.show({ storage });
  }
}
