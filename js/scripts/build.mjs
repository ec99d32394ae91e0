// Builds dist/: the Python archive, the OpenRPC document, the types made from it, and the code.
// MEEPLUG_PYTHON names a Python that has meeplug installed. Without it, a temporary one is made.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PLUGINS = ["old-world", "horned-rat", "vampire-hunters", "vh-swarms"];
const windows = process.platform === "win32";
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** What it prints goes to standard error, as `npm pack` prints only the tarball's name. */
const run = (command, args, options) =>
  execFileSync(command, args, { stdio: ["ignore", 2, 2], ...options });

function withPython(use) {
  if (process.env.MEEPLUG_PYTHON) return use(process.env.MEEPLUG_PYTHON);
  const folder = mkdtempSync(join(tmpdir(), "meeplug-"));
  try {
    run(windows ? "python" : "python3", ["-m", "venv", folder]);
    const python = join(folder, windows ? "Scripts" : "bin", "python");
    const plugins = PLUGINS.map((id) => `../plugins/${id.replace("-", "_")}`);
    run(python, [
      "-m",
      "pip",
      "install",
      "--quiet",
      "../core",
      "../toolkit",
      "../workbench",
      ...plugins,
    ]);
    return use(python);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (!existsSync("node_modules/typescript")) {
  run("npm", ["ci", "--include=dev", "--no-dry-run", "--no-json"], { shell: windows });
}
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

const document = withPython((python) => {
  run(python, ["-m", "meeplug_workbench._site.bundle", "dist/python.zip", ...PLUGINS]);
  const input = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "rpc.discover" });
  return JSON.parse(execFileSync(python, ["-m", "meeplug_workbench", "rpc"], { input })).result;
});
writeFileSync("dist/openrpc.json", JSON.stringify(document, null, 2));

const { typesOf } = await import("./types.mjs");
writeFileSync("src/protocol.ts", await typesOf(document));
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
