// The SDK sends telemetry to fixed hosts, and has no setting to stop it. In the
// pinned version all of that is in utils/logger.js, which is replaced here before
// the SDK loads. Its other calls go to the base URL.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export function connect(simulator) {
  assert.equal(new URL(simulator).hostname, "127.0.0.1");
  assert.equal(
    require("flutterwave-node-v3/package.json").version,
    "1.4.1",
    "read where this version of the SDK sends telemetry before running it",
  );

  const id = require.resolve("flutterwave-node-v3/utils/logger.js");
  const off = () => {};
  require.cache[id] = { id, loaded: true, exports: { init: off, logRequest: off, logError: off, logTransaction: off } };
  assert.equal(require(id).init, off);

  const Flutterwave = require("flutterwave-node-v3");
  return new Flutterwave("FLWPUBK_TEST-simulated", "FLWSECK_TEST-simulated", `${simulator}/`);
}
