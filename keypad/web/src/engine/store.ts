// Continuous memory in the browser's storage. It never writes over text that it has not read.

import type { StorageStatus } from "./protocol.ts";

const key = "hp32 memory";
const advice = "Export memory to keep what you do here.";

export const statuses = {
  kept: { state: "kept", message: "" },
  scratch: {
    state: "scratch",
    message: "This is a scratch calculator. Your own memory is untouched.",
  },
  elsewhere: {
    state: "elsewhere",
    message: `Another tab has your memory, so this is a copy and is not saved. ${advice}`,
  },
  blocked: {
    state: "blocked",
    message: `The browser does not let this page store anything. ${advice}`,
  },
  full: {
    state: "full",
    message: `The browser's storage is full, so the latest changes are not saved. ${advice}`,
  },
} satisfies Record<string, StorageStatus>;

export function damaged(cause: string): StorageStatus {
  return {
    state: "damaged",
    message: `The stored memory cannot be read, so it is left as it is and nothing is saved. ${cause}`,
  };
}

/** Null if there is none, and undefined if storage is blocked. */
export function storedText(): string | null | undefined {
  try {
    return localStorage.getItem(key);
  } catch {
    return undefined;
  }
}

/** Writes `text` only if storage still holds `known`. */
export function store(text: string, known: string | null): StorageStatus {
  try {
    if (localStorage.getItem(key) !== known) return statuses.elsewhere;
    if (text !== known) localStorage.setItem(key, text);
    return statuses.kept;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return isFull ? statuses.full : statuses.blocked;
  }
}

let hasLock = false;

/** A lock is held until this settles, which it never does. */
function holdLock(): Promise<never> {
  hasLock = true;
  return new Promise(() => {});
}

/**
 * Takes the right to write, until the page closes. Gives false if another tab has it. Where there
 * are no locks, as over plain http, every tab may try, and `store` refuses all but the first.
 */
export function takeLock(): Promise<boolean> {
  return new Promise((resolve) => {
    if (hasLock || !navigator.locks) return resolve(true);
    navigator.locks
      .request(key, { ifAvailable: true }, (lock) => {
        resolve(lock !== null);
        return lock && holdLock();
      })
      .catch(() => resolve(true));
  });
}

/** Calls `take` once the other tab has closed, and keeps the lock if that gives true. */
export function awaitLock(take: () => boolean): void {
  void navigator.locks.request(key, () => (take() ? holdLock() : null));
}
