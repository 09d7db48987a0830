// Joins the WebAssembly module, the scripts, the styles and the licences into one HTML file.
// Usage: node bundle.mjs MODULE.wasm PAGE.html

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [modulePath, pagePath] = process.argv.slice(2);
const here = dirname(fileURLToPath(import.meta.url));
const read = (path) => readFileSync(join(here, path), "utf8");

async function bundled(entry, options = {}) {
  const { outputFiles } = await build({
    entryPoints: [join(here, "src", entry)],
    bundle: true,
    minify: true,
    target: ["chrome103", "firefox113", "safari16.4"],
    outdir: "unused",
    write: false,
    ...options,
  });
  const output = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { script: output(".js"), style: output(".css") };
}

// What is not packed is ASCII, so that a host may name any encoding for the file.
const worker = await bundled("engine/worker.ts");
const loader = await bundled("engine/loader.ts", {
  define: { WORKER_SCRIPT: JSON.stringify(worker.script) },
});
const page = await bundled("main.tsx", { charset: "utf8" });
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

/** libdeflate packs 5% tighter than zlib. */
function packed(id, input) {
  const bytes = execFileSync("libdeflate-gzip", ["-12"], { input, maxBuffer: 1 << 24 });
  return `<script type="text/plain" id="${id}">${toText(bytes)}</script>`;
}

const marks = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
  scripts: [
    `<script>${loader.script}</script>`,
    packed("packed-page", JSON.stringify({ ...page, licences: read("licences.txt") })),
    packed("packed-module", readFileSync(modulePath)),
  ].join("\n"),
};
mkdirSync(dirname(pagePath), { recursive: true });
writeFileSync(
  pagePath,
  read("src/page.html").replace(/<!--(policy|scripts)-->/g, (_, name) => marks[name]),
);
