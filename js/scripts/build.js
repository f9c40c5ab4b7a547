/** Builds dist/ for `import` and `require`, and copies in what git holds only once: the model and the highlighters. */

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
for (const folder of ["dist", "model"]) rmSync(folder, { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
cpSync("../hashlang/detector/shipped", "model", { recursive: true });
// As a module, since Node, browsers and bundlers share no way of importing JSON.
const table = JSON.parse(readFileSync("../hashlang/detector/highlighters.json", "utf8"));
writeFileSync("dist/highlighter-table.js", `export const TABLE = ${JSON.stringify(table)};\n`);

// markdown-it goes into the one module that imports it. So a browser can import the package as it is, and a bundler
// can leave the library out for those who only detect.
const bundle = { bundle: true, target: "es2022", metafile: true, allowOverwrite: true };
const parsing = "dist/markdown/dialects.js";
const { metafile } = buildSync({
  ...bundle,
  format: "esm",
  entryPoints: [parsing],
  outfile: parsing,
  external: ["./dist/*"],
});
buildSync({
  ...bundle,
  format: "cjs",
  entryPoints: ["dist/index.js"],
  outfile: "dist/index.cjs",
  define: { "import.meta.url": "ownUrl" },
  // `module.require`, as a bundler for browsers would stop at a plain `require` of Node's module.
  banner: {
    js: '"use strict";\nconst ownUrl = module.filename && module.require("node:url").pathToFileURL(module.filename).href;',
  },
});

// TypeScript takes declarations for CommonJS by the package.json above them.
for (const name of readdirSync("dist", { recursive: true })) {
  if (name.endsWith(".d.ts") && name !== "remark.d.ts") cpSync(`dist/${name}`, `dist/commonjs/${name}`);
}
writeFileSync("dist/commonjs/package.json", '{ "type": "commonjs" }\n');

const libraries = new Set(
  Object.keys(metafile.inputs).map((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]),
);
const notices = [...libraries].filter(Boolean).map((folder) => {
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `This package includes ${folder.split("node_modules/").at(-1)}:\n\n${readFileSync(`${folder}/${licence}`)}`;
});
writeFileSync("LICENSE", [readFileSync("../LICENSE", "utf8"), ...notices].join("\n\n"));
