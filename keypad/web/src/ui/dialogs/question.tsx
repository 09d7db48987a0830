import type { Question } from "../../engine/protocol.ts";
import { useShell } from "../context.ts";
import { Button } from "../parts/controls.tsx";
import { Message } from "../parts/message.tsx";
import { Dialog } from "./dialog.tsx";

export function QuestionDialog({ question }: { question: Question }) {
  const { engine } = useShell();
  const answer = (choice?: number) => engine.act({ type: "answer", choice });
  const answerByInitial = (event: KeyboardEvent) => {
    const choice = question.choices.findIndex(({ name }) => name[0] === event.key);
    if (choice < 0 || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    answer(choice);
  };
  return (
    <Dialog
      key={question.title}
      title={question.title}
      onClose={() => answer()}
      onKeyDown={answerByInitial}
    >
      <p class="prose">
        <Message text={question.text} />
      </p>
      <div class="options">
        {question.choices.map(({ phrase, name }, choice) => (
          <button type="button" class="option" key={name} onClick={() => answer(choice)}>
            {phrase} <kbd>{name[0]}</kbd>
          </button>
        ))}
      </div>
      {question.choices.length === 0 && <Button primary label="OK" onClick={() => answer()} />}
    </Dialog>
  );
}
