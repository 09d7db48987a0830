/** One of the core's messages, with what it quotes between backticks set as code. */
export function Message({ text }: { text: string }) {
  return (
    <>
      {text.split(/`([^`\n]+)`/).map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <code key={index} class="quoted">
            {part}
          </code>
        ),
      )}
    </>
  );
}
