/**
 * The display's 5×7 characters. Each has its seven rows from the top, as digits in base 32 whose
 * highest bit is the leftmost dot: `v` is a full row, and `h` its two ends.
 */
// biome-ignore format: a table
const glyphs: Record<string, string> = {
  0: "ehjlphe", 1: "4c4444e", 2: "eh168gv", 3: "eh161he", 4: "26aiv22", 5: "vgu11he",
  6: "68guhhe", 7: "v124888", 8: "ehhehhe", 9: "ehhf12c",
  A: "ehhvhhh", B: "uhhuhhu", C: "ehggghe", D: "sihhhis", E: "vgguggv", F: "vgguggg",
  G: "ehgnhhf", H: "hhhvhhh", I: "e44444e", J: "1111hhe", K: "hikokih", L: "ggggggv",
  M: "hrllhhh", N: "hhpljhh", O: "ehhhhhe", P: "uhhuggg", Q: "ehhhlid", R: "uhhukih",
  S: "ehge1he", T: "v444444", U: "hhhhhhe", V: "hhhaa44", W: "hhhllrh", X: "hha4ahh",
  Y: "hha4444", Z: "v1248gv",
  a: "00e1fhf", b: "gguhhhu", c: "00fgggf", d: "11fhhhf", e: "00ehvge", f: "698s888",
  g: "0fhhf1e", h: "gguhhhh", i: "40c444e", j: "20622ic", k: "ggikoki", l: "c44444e",
  m: "00qlllh", n: "00uhhhh", o: "00ehhhe", p: "0uhhugg", q: "0fhhf11", r: "00mpggg",
  s: "00fge1u", t: "88s8896", u: "00hhhhf", v: "00hhha4", w: "00hhlla", x: "00ha4ah",
  y: "00hhf1e", z: "00v248v",
  " ": "0000000", "!": "4444404", '"': "aaa0000", "#": "aavavaa", $: "4fke5u4", "%": "op248j3",
  "&": "8kk8lid", "'": "4480000", "(": "2488842", ")": "8422248", "*": "04lel40", "+": "044v440",
  ",": "0000c48", "-": "000v000", ".": "00000cc", "/": "01248g0", ":": "0cc0cc0", ";": "0cc0c48",
  "<": "248g842", "=": "00v0v00", ">": "8421248", "?": "eh12404", "@": "ehnlnge", "[": "e88888e",
  "\\": "0g84210", "]": "e22222e", "^": "4ah0000", _: "000000v", "`": "8420000", "{": "688g886",
  "|": "4444444", "}": "c22122c", "~": "008l200",
  "°": "ciic000", "±": "44v440v", "²": "c248e00", "³": "c242c00", "½": "ggg2527", "×": "0ha4ah0",
  "÷": "040v040", ˣ: "a4a0000", ʳ: "bc88000", "⁻": "0e00000", Γ: "vgggggg", Σ: "vg848gv",
  θ: "ciiuiic", π: "00vaaaj", σ: "00fiiic", "•": "00eee00", "…": "000000l", "←": "048v840",
  "↑": "4el4444", "→": "042v240", "↓": "4444le4", "↔": "00ava00", "⇆": "8v802v2", "√": "7444kc4",
  "∛": "r2qaq62", "∫": "25444k8", "≠": "12v4v8g", "≤": "248420e", "≥": "842480e", "■": "vvvvvvv",
  "▲": "044eev0", "▶": "8cefec8", "▼": "0vee440",
  x̄: "v0ha4ah", ȳ: "v0hhf1e", x̂: "4a0heeh", ŷ: "4a0ha4o",
};

/** Stands for a character of a message that the calculator could not have shown. */
const unknown = "vhhhhhv";

export function hasGlyph(character: string): boolean {
  return character.normalize() in glyphs;
}

/** The column and row of each dot that is on. */
export function dotsOf(character: string): [number, number][] {
  return [...(glyphs[character.normalize()] ?? unknown)].flatMap((digit, row) =>
    [0, 1, 2, 3, 4]
      .filter((column) => Number.parseInt(digit, 32) & (16 >> column))
      .map((column): [number, number] => [column, row]),
  );
}
