import { useLayoutEffect, useRef } from "preact/hooks";
import type { Tower } from "../../engine/protocol.ts";
import "./tower.css";

const floor = 196;
const liftedTop = 6;
const pegTop = 42;
const pegX = (peg: number) => 110 + 200 * peg;

interface DiscProps {
  disc: number;
  count: number;
  x: number;
  y: number;
  height: number;
  duration: number;
}

function Disc({ disc, count, x, y, height, duration }: DiscProps) {
  const ref = useRef<SVGGElement>(null);
  const last = useRef({ x, y });
  const at = (left: number, top: number) => ({ transform: `translate(${left}px, ${top}px)` });
  useLayoutEffect(() => {
    const from = last.current;
    last.current = { x, y };
    if (from.x === x && from.y === y) return;
    for (const animation of ref.current?.getAnimations() ?? []) animation.cancel();
    if (duration < 40 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    // Up the peg, across and down. A disc that is already lifted goes on from there.
    const path = [at(from.x, from.y)];
    if (from.x !== x && from.y !== liftedTop) path.push(at(from.x, liftedTop));
    if (from.x !== x && y !== liftedTop) path.push(at(x, liftedTop));
    path.push(at(x, y));
    ref.current?.animate(
      path.map((place) => ({ ...place, easing: "cubic-bezier(.4, .1, .5, 1)" })),
      (duration * (path.length - 1)) / 3,
    );
  }, [x, y, duration]);
  const share = count > 1 ? (disc - 1) / (count - 1) : 0.5;
  const width = 56 + 124 * share;
  const shape = { x: -width / 2, width, height: height * 0.94, rx: height / 2.2 };
  return (
    <g ref={ref} style={at(x, y)}>
      <rect
        {...shape}
        fill={`oklch(${0.72 + 0.4 * share * (1 - share)} ${0.16 - 0.05 * share} ${32 + 218 * share ** 1.4})`}
      />
      <rect {...shape} fill="url(#sheen)" />
      {height >= 14 && <text y={height * 0.47}>{disc}</text>}
    </g>
  );
}

/** A disc whose place changes takes `duration` ms to get there. */
export function TowerPicture(props: {
  tower: Pick<Tower, "pegs" | "lifted_from">;
  duration?: number;
}) {
  const { pegs, lifted_from } = props.tower;
  const count = pegs.flat().length;
  const height = Math.min(28, (floor - pegTop - 10) / count);
  const discs = pegs.flatMap((discs, peg) =>
    discs.map((disc, level) => {
      const isLifted = lifted_from === peg + 1 && level === discs.length - 1;
      return { disc, x: pegX(peg), y: isLifted ? liftedTop : floor - (level + 1) * height };
    }),
  );
  const words = pegs.map((discs, peg) => `Peg ${peg + 1}: ${discs.join(", ") || "empty"}.`);
  return (
    <svg class="tower" viewBox="0 0 620 222" role="img" aria-label={words.join(" ")}>
      <linearGradient id="sheen" x2="0" y2="1">
        <stop offset="0" stop-color="#fff" stop-opacity="0.45" />
        <stop offset="0.45" stop-color="#fff" stop-opacity="0" />
        <stop offset="1" stop-opacity="0.2" />
      </linearGradient>
      {pegs.map((_, peg) => (
        <rect key={peg} class="peg" x={pegX(peg) - 4} y={pegTop} width="8" height="160" rx="4" />
      ))}
      <rect class="base" x="4" y={floor} width="612" height="24" rx="8" />
      {pegs.map((_, peg) => (
        <text key={peg} class="peg-name" x={pegX(peg)} y={floor + 12}>
          {peg + 1}
        </text>
      ))}
      {discs
        .sort((a, b) => b.disc - a.disc)
        .map((place) => (
          <Disc
            key={`${count} ${place.disc}`}
            {...place}
            count={count}
            height={height}
            duration={props.duration ?? 600}
          />
        ))}
    </svg>
  );
}
