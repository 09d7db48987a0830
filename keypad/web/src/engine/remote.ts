// A worker, as the page sees it.

import type { FromWorker, News, Queries, Query } from "./messages.ts";

export class Remote {
  private readonly worker = loader.takeWorker();
  private readonly waiting = new Map<
    number,
    { resolve(value: never): void; reject(error: Error): void }
  >();
  private nextId = 0;
  private failure?: Error;

  /** A failure ends the worker. */
  constructor(
    hear: (news: News) => void,
    private readonly onFailure: (error: Error) => void,
  ) {
    this.worker.onerror = (event) => this.fail(event.message ?? "its worker did not start");
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.type === "failure") return this.fail(data.cause);
      if (data.type !== "reply") return hear(data);
      this.waiting.get(data.id)?.resolve(data.value as never);
      this.waiting.delete(data.id);
    };
  }

  ask<Name extends keyof Queries>(
    name: Name,
    given: Parameters<Queries[Name]>[0],
  ): Promise<ReturnType<Queries[Name]>> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      const query: Query = { id: this.nextId++, name, given };
      this.waiting.set(query.id, { resolve, reject });
      this.worker.postMessage(query);
    });
  }

  /** For a query whose only result is a frame. A failure goes to `onFailure` alone. */
  tell<Name extends keyof Queries>(name: Name, given: Parameters<Queries[Name]>[0]): void {
    this.ask(name, given).catch(() => {});
  }

  /** Stops the worker, whatever it is doing, and rejects every query with `error`. */
  end(error = new Error("The calculator has been closed.")): void {
    this.failure = error;
    this.worker.terminate();
    for (const { reject } of this.waiting.values()) reject(error);
    this.waiting.clear();
  }

  hasEnded(): boolean {
    return this.failure !== undefined;
  }

  private fail(cause: string): void {
    const error = new Error(`The calculator has failed (${cause}).`);
    this.end(error);
    this.onFailure(error);
  }
}
