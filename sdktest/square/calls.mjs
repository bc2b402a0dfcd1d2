// Makes the SDK's main calls against the simulator at the given address.
import assert from "node:assert/strict";
import { SquareClient, SquareError } from "square";

const baseUrl = process.argv[2];
assert.equal(new URL(baseUrl).hostname, "127.0.0.1");
const square = new SquareClient({ baseUrl, token: "any" });

async function control(path, body = {}) {
  const response = await fetch(`${baseUrl}/_sim/${path}`, { method: "POST", body: JSON.stringify(body) });
  assert.equal(response.status, 204, await response.text());
}
const usd = (amount) => ({ amount, currency: "USD" });
const pay = (idempotencyKey, sourceId, more) =>
  square.payments.create({ idempotencyKey, sourceId, referenceId: idempotencyKey, amountMoney: usd(1000n), ...more });
const statusOf = async (paymentId) => (await square.payments.get({ paymentId })).payment.status;
const refused = (call, status, code) =>
  assert.rejects(call, (error) => {
    assert.ok(error instanceof SquareError);
    assert.deepEqual([error.statusCode, error.errors[0].code], [status, code]);
    return true;
  });
async function all(list) {
  const items = [];
  for await (const item of await list) items.push(item);
  return items;
}

const { location } = await square.locations.get({ locationId: "main" });
assert.equal((await square.locations.list()).locations.length, 2);

await control("faults", { kind: "refuse", operation: "charge", status: 503 });
const { payment } = await pay("paid", "cnon:once", { locationId: location.id });
assert.deepEqual([payment.status, payment.amountMoney], ["COMPLETED", usd(1000n)]);
assert.deepEqual((await pay("paid", "cnon:once", { locationId: location.id })).payment, payment);
await refused(pay("paid", "cnon:other"), 400, "IDEMPOTENCY_KEY_REUSED");
await refused(pay("again", "cnon:once"), 400, "CARD_TOKEN_USED");
await refused(pay("declined", "cnon:card-nonce-declined"), 402, "GENERIC_DECLINE");

const authorize = async (key) => (await pay(key, "ccof:customer-card-id-ok", { customerId: "c", autocomplete: false })).payment.id;
const completed = await authorize("completed");
assert.equal((await square.payments.complete({ paymentId: completed })).payment.status, "COMPLETED");
assert.equal((await square.payments.cancel({ paymentId: await authorize("canceled") })).payment.status, "CANCELED");
const voided = await authorize("voided");
await square.payments.cancelByIdempotencyKey({ idempotencyKey: "voided" });
assert.equal(await statusOf(voided), "CANCELED");

const giveBack = (key, amount) => square.refunds.refundPayment({ idempotencyKey: key, reason: key, paymentId: payment.id, amountMoney: usd(amount) });
const { refund } = await giveBack("case", 300n);
assert.equal(refund.status, "PENDING");
await refused(giveBack("next", 300n), 400, "REFUND_ALREADY_PENDING");
await control("settle");
assert.equal((await square.refunds.get({ refundId: refund.id })).refund.status, "COMPLETED");
await refused(giveBack("next", 701n), 400, "REFUND_AMOUNT_INVALID");

await control(`payments/${completed}/reverse`);
await control("clock", { advance: "24h" });
const references = (await all(square.payments.list({ limit: 2, sortOrder: "ASC" }))).map((p) => p.referenceId);
assert.deepEqual(references, ["paid", "declined", "completed", "canceled", "voided"]);
assert.deepEqual((await all(square.refunds.list())).map((r) => r.id), [refund.id]);
const [dispute] = await all(square.disputes.list());
assert.deepEqual([dispute.state, dispute.disputedPayment.paymentId], ["LOST", completed]);
assert.equal(dispute.reason, "NO_KNOWLEDGE");
assert.ok(Date.parse(dispute.dueAt) > Date.parse(dispute.createdAt));

const entries = [];
for (const payout of await all(square.payouts.list({ sortOrder: "ASC" }))) {
  entries.push(...(await all(square.payouts.listEntries({ payoutId: payout.id, sortOrder: "ASC" }))));
}
assert.deepEqual(entries.map((e) => e.netAmountMoney.amount), [941n, 941n, -300n, -1000n]);
assert.equal(entries[0].typeChargeDetails.paymentId, payment.id);
assert.equal(entries[2].typeRefundDetails.refundId, refund.id);
assert.equal(entries[3].typeDisputeDetails.disputeId, dispute.id);
