// Lints and type-checks the table's page, and bundles it into the workbench's package.
// The bundle is committed, so that pip alone installs the page. With --check, it must be current.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const page = path("../../workbench/page");
const bundle = path("../../workbench/src/meeplug_workbench/_web/page/js/table.js");
const isCheck = process.argv.includes("--check");

const run = (tool, ...args) =>
  execFileSync(process.execPath, [path(`../node_modules/${tool}`), ...args], {
    cwd: page,
    stdio: "inherit",
  });

run(
  "@biomejs/biome/bin/biome",
  ...(isCheck ? ["ci"] : ["check", "--write"]),
  "--error-on-warnings",
);
run("typescript/bin/tsc");

const licence = readFileSync(path("../node_modules/preact/LICENSE"), "utf8");
const { outputFiles } = await build({
  absWorkingDir: page,
  entryPoints: ["main.tsx"],
  banner: { js: `/* Built from workbench/page. It includes Preact:\n\n${licence}*/` },
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
});
if (!isCheck) writeFileSync(bundle, outputFiles[0].text);
else if (readFileSync(bundle, "utf8") !== outputFiles[0].text) {
  throw new Error("The page's bundle is out of date. Run `npm run page` in js/, and commit it.");
}
