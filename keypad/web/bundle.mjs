// Joins the WebAssembly module, the scripts, the styles and the licences into one HTML file.
// Usage: node bundle.mjs MODULE.wasm PAGE.html

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const [modulePath, pagePath] = process.argv.slice(2);
const here = dirname(fileURLToPath(import.meta.url));
const read = (path) => readFileSync(join(here, path), "utf8");

async function bundled(entry, options = {}) {
  const { outputFiles } = await build({
    entryPoints: [join(here, "src", entry)],
    bundle: true,
    minify: true,
    charset: "utf8",
    target: ["chrome103", "firefox113", "safari16.4"],
    outdir: "unused",
    write: false,
    ...options,
  });
  const output = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { script: output(".js"), style: output(".css") };
}

const worker = await bundled("engine/worker.ts");
const loader = await bundled("engine/loader.ts");
const page = await bundled("main.tsx", {
  define: { WORKER_SCRIPT: JSON.stringify(worker.script) },
});
const packing = await bundled("engine/packing.ts", { format: "esm" });
const { toText } = await import(`data:text/javascript,${encodeURIComponent(packing.script)}`);

const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const policy = [
  "default-src 'none'",
  `script-src ${hash(loader.script)} ${hash(page.script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(page.style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const data = (id, text) => `<script type="text/plain" id="${id}">${text}</script>`;
const packed = (id, bytes) => data(id, toText(gzipSync(bytes, { level: 9 })));

const marks = {
  head: `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${page.style}</style>`,
  script: [
    packed("licences", read("licences.txt")),
    packed("packed-script", page.script),
    packed("packed-module", readFileSync(modulePath)),
    `<script>${loader.script}</script>`,
  ].join("\n"),
};
mkdirSync(dirname(pagePath), { recursive: true });
writeFileSync(
  pagePath,
  read("src/page.html").replace(/<!--(head|script)-->/g, (_, name) => marks[name]),
);
