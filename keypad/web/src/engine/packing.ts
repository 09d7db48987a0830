// Bytes as text inside a <script>. It takes 15% more room than the bytes, where base64 takes 33%.
//
// Each character holds seven bits. Those that HTML or an editor would change are written as the
// character 128 places higher, which takes two bytes of UTF-8.

const unsafe = new Set([0, 10, 13, 26, "<".charCodeAt(0)]);

export function toText(bytes: Uint8Array): string {
  let text = "";
  let bits = 0;
  let count = 0;
  const put = (group: number) => {
    text += String.fromCharCode(unsafe.has(group) ? group + 128 : group);
  };
  for (const byte of bytes) {
    bits = (bits << 8) | byte;
    for (count += 8; count >= 7; count -= 7) put((bits >> (count - 7)) & 127);
  }
  if (count > 0) put((bits << (7 - count)) & 127);
  return text;
}

export function fromText(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array((text.length * 7) >> 3);
  let bits = 0;
  let count = 0;
  for (let at = 0, size = 0; at < text.length; at++) {
    bits = (bits << 7) | (text.charCodeAt(at) & 127);
    count += 7;
    if (count >= 8) {
      count -= 8;
      bytes[size++] = bits >> count;
    }
  }
  return bytes;
}
