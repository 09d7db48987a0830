// The browser's own gzip, for the module and for links.

type Bytes = Uint8Array<ArrayBuffer>;

async function through(
  bytes: Bytes,
  stream: GenericTransformStream,
  limit: number,
): Promise<Bytes> {
  const reader = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  })
    .pipeThrough<Uint8Array>(stream)
    .getReader();
  const parts: Uint8Array[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > limit) {
      await reader.cancel();
      throw new RangeError("too large");
    }
    parts.push(part.value);
  }
  const whole = new Uint8Array(size);
  for (const part of parts.reverse()) {
    size -= part.length;
    whole.set(part, size);
  }
  return whole;
}

export function deflate(bytes: Bytes): Promise<Bytes> {
  return through(bytes, new CompressionStream("gzip"), Number.POSITIVE_INFINITY);
}

/** Rejects with a `RangeError` as soon as it has passed `limit` bytes. */
export function inflate(bytes: Bytes, limit = Number.POSITIVE_INFINITY): Promise<Bytes> {
  return through(bytes, new DecompressionStream("gzip"), limit);
}
