// Usage: compile.mjs DOCUMENT FOLDER. Generates the types into FOLDER, and compiles the .ts files there.
import fs from "node:fs"
import path from "node:path"
import openapiTS, { astToString } from "openapi-typescript"
import ts from "typescript"

const [document, folder] = process.argv.slice(2)
fs.writeFileSync(path.join(folder, "idem.ts"), astToString(await openapiTS(new URL(document))))
fs.copyFileSync("client.ts", path.join(folder, "client.ts"))

const files = fs.readdirSync(folder).map((name) => path.join(folder, name))
const options = { strict: true, noEmit: true, types: [], lib: ["lib.es5.d.ts"] }
const errors = ts.getPreEmitDiagnostics(ts.createProgram(files, options))
console.log(ts.formatDiagnostics(errors, ts.createCompilerHost(options)))
process.exit(errors.length === 0 ? 0 : 1)
