/** Words for what a screen reader would pass over or misread. */
export const spoken: Record<string, string> = {
  LS: "left shift",
  RS: "right shift",
  SHIFT: "shift",
  "←": "backspace",
  ".": "point",
  "-": "minus",
  "▼": "down",
  "▲": "up",
};

function ShiftArrow({ isRight }: { isRight?: boolean }) {
  return (
    <svg class="arrow" viewBox="0 0 24 16" aria-hidden="true">
      <path d={isRight ? "M3 16V4h11V0l8 6-8 6V8H7v8z" : "M21 16V4H10V0L2 6l8 6V8h7v8z"} />
    </svg>
  );
}

/** Sets a legend as it is printed: x and y in italics, and powers raised. */
export function Legend({ text }: { text: string }) {
  if (text === "LS" || text === "RS" || text === "SHIFT")
    return <ShiftArrow isRight={text === "RS"} />;
  if (text === "-") return <>−</>;
  const parts = text.normalize("NFD").split(/([xy]\p{M}?|ˣ|<>|^e(?=ˣ))/u);
  return (
    <>
      {parts.map((part, index) => {
        if (index % 2 === 0) return part;
        if (part === "<>") return <small key={index}>{part}</small>;
        if (part.endsWith("\u0304"))
          return (
            <i key={index} class="mean">
              {part[0]}
            </i>
          );
        return part === "ˣ" ? <sup key={index}>x</sup> : <i key={index}>{part}</i>;
      })}
    </>
  );
}
