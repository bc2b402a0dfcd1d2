// What every SDK does through the proxy at the address in the first argument.
import assert from "node:assert/strict";
import dns from "node:dns";

// A wrong recipe must fail, and not reach a provider.
dns.lookup = (host) => assert.fail(`the SDK tried to reach ${host}`);

export const [proxy, instrument] = process.argv.slice(2);
assert.equal(new URL(proxy).hostname, "127.0.0.1");

// charge(origin, amount) returns the payment's ID, and throws what the SDK shows of a refusal.
// With no origin it makes the call as it would without idem.
export async function run({ charge, refund }) {
  const payment = await charge("id:order-1", 12);
  assert.ok(payment);
  assert.equal(await charge("id:order-1", 12), payment);
  await assert.rejects(charge("id:order-1", 13), /idem: This name was used for a call with other parameters/);
  await assert.rejects(charge(null, 12), /idem: POST \S+ can move money, so it needs a name/);
  await assert.rejects(charge("undefined", 12), /idem: The call's name has the origin/);
  assert.equal(await refund("id:order-1", payment), await refund("id:order-1", payment));
}
