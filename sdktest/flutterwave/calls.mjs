// The first charge's reply is scripted to be lost.
import assert from "node:assert/strict";
import { connect } from "./client.mjs";

const [simulator, pays, declines, needsAction, expired, cancelled, validating] = process.argv.slice(2);
const flw = connect(simulator);
const redirect_url = "https://shop.test/back";
const charge = (token, tx_ref) =>
  flw.Tokenized.charge({ token, tx_ref, amount: 2500.5, currency: "NGN", country: "NG", email: "buyer@example.com", narration: "Order", redirect_url });

await assert.rejects(charge(pays, "order-1"), /fetch failed/);
const { data: paid } = await flw.Transaction.verify_by_tx({ tx_ref: "order-1" });
assert.deepEqual([paid.status, paid.amount, paid.currency], ["successful", 2500.5, "NGN"]);
assert.equal((await flw.Transaction.verify_by_tx({ tx_ref: "order-0" })).status, "error");

assert.equal((await charge(pays, "order-1")).data.status, "successful");
const listed = await flw.Transaction.fetch({ tx_ref: "order-1", from: "2020-01-01" });
assert.equal(listed.meta.page_info.total, 2);

const declined = await charge(declines, "order-2");
assert.deepEqual([declined.status, declined.data.status], ["success", "failed"]);

assert.equal((await charge(expired, "order-4")).status, "error");
assert.equal((await charge(cancelled, "order-5")).data.status, "cancelled");
assert.equal((await charge(validating, "order-6")).data.status, "success-pending-validation");

const challenged = await charge(needsAction, "order-3");
assert.equal(challenged.data.status, "pending");
assert.equal(new URL(challenged.meta.authorization.redirect).origin, simulator);
await fetch(challenged.meta.authorization.redirect, { redirect: "manual" });
assert.equal((await flw.Transaction.verify({ id: challenged.data.id })).data.status, "successful");

const refund = () => flw.Transaction.refund({ id: String(paid.id), amount: "1000" });
for (const { data } of [await refund(), await refund()]) {
  assert.deepEqual([data.status, data.tx_id, data.amount_refunded], ["completed", paid.id, 1000]);
}
assert.equal((await refund()).status, "error");

assert.equal((await flw.Transaction.resend_hooks({ id: paid.id })).status, "success");
const [settlement] = (await flw.Settlement.fetch_all()).data;
assert.equal((await flw.Settlement.fetch({ id: String(settlement.id) })).data.transactions.length, 3);
