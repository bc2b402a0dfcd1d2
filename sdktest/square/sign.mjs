// Prints the signature that the SDK's verifier expects for a key, a URL and a body.
// The package does not export its signer, so it is loaded by its path.
import { createHmacOverride } from "./node_modules/square/core/crypto/createHmacOverride.js";

const [key, url, body] = process.argv.slice(2);
process.stdout.write(await createHmacOverride(url + body, key));
