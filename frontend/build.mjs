// Bundles src/ into the Python package, with the licence of every library that went into it.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const outdir = "../euleragent_kit/notebook/static";
const { metafile } = await build({
  entryPoints: ["src/workbench.js", "src/panel.js", "src/widgets.css"],
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  preserveSymlinks: true,
  banner: { js: "// Built from frontend/src by `npm run build`. Licences: THIRD_PARTY_LICENSES.txt." },
});

const used = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
const folders = new Set(used.flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const licences = [...folders].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(`${outdir}/THIRD_PARTY_LICENSES.txt`, licences.join(`\n${"-".repeat(80)}\n\n`));
