import type { ComponentType } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Engine, Request, Wanted } from "../engine/protocol.ts";
import { Calculator } from "./calculator/calculator.tsx";
import {
  type DialogName,
  type PageName,
  type Reading,
  type Shell,
  ShellContext,
  useMedia,
} from "./context.ts";
import { HelpDialog } from "./dialogs/help.tsx";
import { MemoryDialog, StorageBanner } from "./dialogs/memory.tsx";
import { OpenDialog } from "./dialogs/open.tsx";
import { QuestionDialog } from "./dialogs/question.tsx";
import { SaveDialog } from "./dialogs/save.tsx";
import { ShareDialog } from "./dialogs/share.tsx";
import { ShrinkDialog } from "./dialogs/shrink.tsx";
import { pasted } from "./files.ts";
import { Hanoi } from "./hanoi/hanoi.tsx";
import { useInput, useWindowEvent } from "./input.ts";
import { GraphDialog } from "./panes/plot.tsx";
import { SidePanes } from "./panes/side_panes.tsx";
import { Button } from "./parts/controls.tsx";
import { Icon } from "./parts/icons.tsx";
import { Reader } from "./reader/reader.tsx";
import { useDraft } from "./writer/draft.ts";
import { Writer } from "./writer/writer.tsx";

const everyLine = { offset: 0, reach: 1_000_000 };
const pages: Record<PageName, { title: string; wanted: Wanted }> = {
  calculator: {
    title: "Calculator",
    wanted: {
      registers: true,
      tape: true,
      plot: true,
      listing: { offset: 0, reach: 150 },
      equations: { reach: 50 },
    },
  },
  read: { title: "Read", wanted: {} },
  write: {
    title: "Write",
    wanted: { debugger: true, plot: true, listing: everyLine },
  },
  hanoi: { title: "Hanoi", wanted: { hanoi: { reach: 30 } } },
};

const dialogs: Record<DialogName, ComponentType> = {
  help: HelpDialog,
  memory: MemoryDialog,
  share: ShareDialog,
  open: OpenDialog,
  save: SaveDialog,
  shrink: ShrinkDialog,
  graph: GraphDialog,
};

export function App({ engine }: { engine: Engine }) {
  const [frame, setFrame] = useState(engine.frame);
  const [page, setPage] = useState<PageName>("calculator");
  const [dialog, showDialog] = useState<DialogName | null>(null);
  const [reading, setReading] = useState<Reading | null>(null);
  const draft = useDraft(engine, frame);
  const isWide = useMedia("(min-width: 1100px)");

  function go(next: PageName) {
    if (next === page) return;
    if (page === "hanoi" || page === "write") engine.act({ type: "task", task: "leave" });
    if (next === "hanoi") engine.act({ type: "task", task: "hanoi" });
    setPage(next);
  }

  const shell: Shell = {
    engine,
    frame,
    page,
    showsCalculator: page === "calculator" || (isWide && page !== "hanoi"),
    go,
    showDialog,
    read(next) {
      setReading(next);
      showDialog(null);
      go("read");
    },
  };
  useInput(shell);

  function seeTo(request: Request) {
    if (request.type === "show_listing") return shell.read(pasted(request.text));
    if (request.type === "choose_file") return showDialog(request.is_for_saving ? "save" : "open");
    const { screen } = request;
    if (screen === "help" || screen === "graph" || screen === "shrink") showDialog(screen);
    else if (screen === "debugger" || screen === "check") setPage("write");
    else if (screen === "hanoi") setPage("hanoi");
  }

  useLayoutEffect(() => engine.onFrame(setFrame), [engine]);
  useLayoutEffect(() => engine.onRequest(seeTo), [engine, page]);
  const wantsSource = page === "write" || dialog !== null || draft.isOwn;
  useLayoutEffect(
    () =>
      engine.want({ ...pages[page].wanted, source: wantsSource, ...(dialog && { plot: true }) }),
    [engine, page, dialog, wantsSource],
  );
  // A link, or the end of a scratch calculator, brings another calculator into view.
  useWindowEvent("hashchange", () => go("calculator"));
  useLayoutEffect(() => {
    if (page === "hanoi") engine.act({ type: "task", task: "hanoi" });
  }, [frame.keypad.is_scratch]);
  useLayoutEffect(() => scrollTo(0, 0), [page]);

  const Dialog = dialog && dialogs[dialog];
  return (
    <ShellContext.Provider value={shell}>
      <header class="top">
        <h1>
          hp<b>32</b>
        </h1>
        <nav aria-label="Pages">
          {(Object.keys(pages) as PageName[]).map((name) => (
            <button
              type="button"
              key={name}
              aria-current={name === page ? "page" : undefined}
              onClick={() => go(name)}
            >
              <Icon name={name} />
              <span>{pages[name].title}</span>
            </button>
          ))}
        </nav>
        <div class="tools">
          <Button quiet icon="link" label="Share" onClick={() => showDialog("share")} />
          <Button quiet icon="memory" label="Memory" onClick={() => showDialog("memory")} />
          <Button quiet icon="help" label="Help" onClick={() => showDialog("help")} />
        </div>
      </header>
      <main class={`page-${page}`}>
        <StorageBanner />
        <div class="columns">
          <Calculator />
          {page === "calculator" && <SidePanes />}
          <Reader reading={reading} />
          <Writer draft={draft} />
          {page === "hanoi" && frame.hanoi && <Hanoi view={frame.hanoi} />}
        </div>
      </main>
      {Dialog && <Dialog />}
      {frame.question && <QuestionDialog question={frame.question} />}
    </ShellContext.Provider>
  );
}
