// Builds the front end into the Python package, and each view.ts from Python's types.
// With --check, fails if the committed files are stale.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = dirname(fileURLToPath(import.meta.url));
const target = join(here, "..", "rollcast", "static");
const shared = { absWorkingDir: here, bundle: true, minify: true, target: "chrome103", write: false };

const catalogue = join(here, "..", "..", "rules", "rollcast_rules", "catalogue");
const OVERLAY_TEXT = ["language", "words", "graphics"];
const WIDGET_TEXT = [...OVERLAY_TEXT, "fields", "controls", "prep", "lesson", "room", "replay", "brand", "browser"];

function catalogues(parts) {
  const entries = (language) =>
    parts
      .map((part) => join(catalogue, language, `${part}.json`))
      .flatMap((path) => Object.entries(JSON.parse(readFileSync(path, "utf-8"))));
  const all = ["en", "fr", "cs"].map((language) => [language, Object.fromEntries(entries(language))]);
  return { CATALOGUES: JSON.stringify(Object.fromEntries(all)) };
}

const results = await Promise.all([
  build({
    ...shared,
    entryPoints: ["src/pages/notebook/widget.tsx", "src/pages/notebook/widget.css"],
    format: "esm",
    define: catalogues(WIDGET_TEXT),
    loader: { ".woff2": "dataurl" },
    outdir: target,
  }),
  build({
    ...shared,
    entryPoints: ["src/pages/overlay/overlay.tsx", "src/pages/overlay/overlay.css", "src/pages/overlay/overlay.html"],
    loader: { ".woff2": "file", ".html": "copy" },
    assetNames: "[name]",
    define: catalogues(OVERLAY_TEXT),
    outdir: join(target, "overlay"),
  }),
  build({
    ...shared,
    target: [shared.target, "safari15.4", "ios15.4"],
    entryPoints: ["src/pages/phone/phone.tsx", "src/pages/phone/phone.css", "src/pages/phone/phone.html"],
    loader: { ".woff2": "file", ".html": "copy" },
    assetNames: "[name]",
    define: catalogues([...OVERLAY_TEXT, "lesson", "phone"]),
    outdir: join(target, "overlay"), // they share their fonts
  }),
  // These kinds are loaded as anyone's are: they bring no Preact of their own, and draw with the `kit` that they get.
  build({
    ...shared,
    target: [shared.target, "safari15.4", "ios15.4"],
    entryPoints: ["story", "fight"].flatMap((kind) => [
      `src/kinds/${kind}/${kind}.tsx`,
      `src/kinds/${kind}/${kind}.css`,
    ]),
    entryNames: "[name]",
    format: "esm",
    tsconfigRaw: { compilerOptions: { jsxFactory: "kit.h", jsxFragmentFactory: "kit.Fragment" } },
    outdir: join(target, "kinds"),
  }),
]);

const digest = createHash("sha256");
for (const file of results[0].outputFiles) digest.update(file.contents);
results.push(
  await build({
    ...shared,
    entryPoints: ["src/pages/notebook/loader.ts"],
    format: "esm",
    define: { BUNDLE_ID: JSON.stringify(digest.digest("hex").slice(0, 16)) },
    outdir: target,
  }),
);

const built = new Map(results.flatMap((result) => result.outputFiles).map((file) => [file.path, file.contents]));
// A browser that can't run the phones' script can't pick a language either, so it is told in all of them.
const phonePage = join(target, "overlay", "phone.html");
const tooOld = Object.entries(JSON.parse(catalogues(["phone"]).CATALOGUES)).map(
  ([language, entries]) => `<p lang="${language}">${entries["phone.too-old"]}</p>`,
);
built.set(phonePage, Buffer.from(Buffer.from(built.get(phonePage)).toString().replace("TOO_OLD", tooOld.join(""))));
const python = process.platform === "win32" ? "python" : "python3";
const types = JSON.parse(execFileSync(python, [join(here, "view_types.py")]));
for (const [path, text] of Object.entries(types)) built.set(join(here, path), Buffer.from(text));
const present = readdirSync(target, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name));
const stale = [...new Set([...built.keys(), ...present])].filter(
  (path) => !built.has(path) || !existsSync(path) || !readFileSync(path).equals(built.get(path)),
);

if (process.argv.includes("--check")) {
  for (const path of stale) console.error(`${path} is stale: run "npm run build" in widgets/js.`);
  process.exit(stale.length ? 1 : 0);
}
for (const path of stale) {
  mkdirSync(dirname(path), { recursive: true });
  if (built.has(path)) writeFileSync(path, built.get(path));
  else rmSync(path);
}
