import assert from "node:assert/strict";
import sdk from "@paypal/payouts-sdk";
import { steer } from "./client.mjs";

const [simulator, locked, unregistered] = process.argv.slice(2);
const client = new sdk.core.PayPalHttpClient(new sdk.core.PayPalEnvironment("id", "secret", simulator, simulator));
const call = async (request) => (await client.execute(request)).result;

const items = ["seller@example.com", locked, unregistered].map((receiver, i) => ({
  receiver,
  sender_item_id: `item ${i}`,
  amount: { currency: "USD", value: "8.00" },
}));
const header = { sender_batch_id: "week 1", recipient_type: "EMAIL" };
const create = () => call(new sdk.payouts.PayoutsPostRequest().requestBody({ sender_batch_header: header, items }));

const { payout_batch_id: id, batch_status: status } = (await create()).batch_header;
assert.equal(status, "PENDING");
await assert.rejects(create(), (error) => {
  const [detail] = JSON.parse(error.message).details;
  return error.statusCode === 400 && detail.field === "SENDER_BATCH_ID" && detail.link[0].href.endsWith(id);
});

await steer("settle", {});
const batch = await call(new sdk.payouts.PayoutsGetRequest(id));
assert.equal(batch.batch_header.batch_status, "SUCCESS");
assert.deepEqual(batch.items.map((item) => item.transaction_status), ["SUCCESS", "FAILED", "UNCLAIMED"]);

const [paid, , unclaimed] = batch.items.map((item) => item.payout_item_id);
assert.equal((await call(new sdk.payouts.PayoutsItemCancelRequest(unclaimed))).transaction_status, "RETURNED");
await steer(`payouts/${paid}/reverse`, { amount: 800 });
assert.equal((await call(new sdk.payouts.PayoutsItemGetRequest(paid))).transaction_status, "REFUNDED");
