// Bytes as text inside a <script>. It takes 15% more room than the bytes, where base64 takes 33%.
//
// The text is in base 125: its digits are all of ASCII but for the three characters that HTML would
// change. A small number is carried along, which takes in digits and gives out bytes.

const digits = [...Array(128).keys()].filter(
  (code) => !"\0\r<".includes(String.fromCharCode(code)),
);
const base = 125;
/** The carried number stays from this to 256 times this, so that almost no room is wasted. */
const least = 1 << 14;

/** It takes the steps of `fromText` backwards. */
export function toText(bytes: Uint8Array): string {
  const codes: number[] = [];
  for (let carried = least, at = bytes.length; carried > 0; carried = Math.floor(carried / base)) {
    if (carried < base * least && at > 0) carried = carried * 256 + (bytes[--at] as number);
    codes.push(digits[carried % base] as number);
  }
  return new TextDecoder().decode(Uint8Array.from(codes.reverse()));
}

export function fromText(text: string): Uint8Array<ArrayBuffer> {
  const values = new Uint8Array(128);
  for (const [value, code] of digits.entries()) values[code] = value;
  const bytes = new Uint8Array(text.length);
  let size = 0;
  for (let at = 0, carried = 0; at < text.length; at++) {
    carried = carried * base + (values[text.charCodeAt(at)] as number);
    if (carried >= 256 * least) {
      bytes[size++] = carried;
      carried >>= 8;
    }
  }
  return bytes.subarray(0, size);
}
