import assert from "node:assert/strict";
import { OrdersController, PaymentsController, TransactionSearchController } from "@paypal/paypal-server-sdk";
import { client, steer } from "./client.mjs";

const [pays, declines] = process.argv.slice(3);
const orders = new OrdersController(client);
const payments = new PaymentsController(client);
const prefer = "return=representation";
const usd = (value) => ({ currencyCode: "USD", value });
const refused = (call, issue) => assert.rejects(call, (error) => JSON.parse(error.body).details[0].issue === issue);

async function create(paypalRequestId, invoiceId, intent, paymentSource) {
  const body = { intent, paymentSource, purchaseUnits: [{ amount: usd("10.00"), invoiceId }] };
  return (await orders.createOrder({ paypalRequestId, prefer, body })).result;
}

async function approved(invoiceId, intent) {
  const order = await create(invoiceId, invoiceId, intent, { paypal: { experienceContext: { returnUrl: "https://shop.test/back" } } });
  const visit = await fetch(order.links.find((link) => link.rel === "payer-action").href, { redirect: "manual" });
  assert.equal(new URL(visit.headers.get("location")).searchParams.get("token"), order.id);
  assert.equal((await orders.getOrder({ id: order.id })).result.status, "APPROVED");
  return order.id;
}

// A saved wallet pays once, though the first reply is lost.
const wallet = { paypal: { vaultId: pays } };
await steer("faults", { kind: "lose_reply", operation: "charge" });
await assert.rejects(create("k1", "saved", "CAPTURE", wallet), /fetch failed/);
const captureId = (await create("k1", "saved", "CAPTURE", wallet)).purchaseUnits[0].payments.captures[0].id;
await refused(create("k2", "saved", "CAPTURE", wallet), "DUPLICATE_INVOICE_ID");
await refused(create("k3", "declined", "CAPTURE", { paypal: { vaultId: declines } }), "INSTRUMENT_DECLINED");

const refund = await payments.refundCapturedPayment({ captureId, paypalRequestId: "k4", body: { amount: usd("2.50"), invoiceId: "back" } });
assert.equal((await payments.getRefund({ refundId: refund.result.id })).result.amount.value, "2.50");
assert.equal((await payments.getCapturedPayment({ captureId })).result.status, "PARTIALLY_REFUNDED");

const bought = await orders.captureOrder({ id: await approved("present", "CAPTURE"), prefer });
assert.equal(bought.result.purchaseUnits[0].payments.captures[0].status, "COMPLETED");

const held = await orders.authorizeOrder({ id: await approved("held", "AUTHORIZE"), prefer });
const authorizationId = held.result.purchaseUnits[0].payments.authorizations[0].id;
await payments.captureAuthorizedPayment({ authorizationId, body: { amount: usd("4.00") } });
assert.equal((await payments.getAuthorizedPayment({ authorizationId })).result.status, "PARTIALLY_CAPTURED");
await payments.voidPayment({ authorizationId });
assert.equal((await payments.getAuthorizedPayment({ authorizationId })).result.status, "VOIDED");

const parcels = await create("k5", "parcels", "AUTHORIZE", wallet);
const parcel = (invoiceId, finalCapture) =>
  payments.captureAuthorizedPayment({
    authorizationId: parcels.purchaseUnits[0].payments.authorizations[0].id,
    prefer,
    body: { amount: usd("3.00"), invoiceId, finalCapture },
  });
assert.equal((await parcel("first", false)).result.finalCapture, false);
assert.equal((await parcel("last", true)).result.finalCapture, true);
await refused(parcel("too late", true), "AUTHORIZATION_ALREADY_CAPTURED");

await steer("clock", { advance: "3h" });
const hoursFromNow = (hours) => new Date(Date.now() + hours * 3600_000).toISOString();
const scan = await new TransactionSearchController(client).searchTransactions({ startDate: hoursFromNow(-1), endDate: hoursFromNow(1) });
for (const { transactionInfo: info } of scan.result.transactionDetails) {
  console.log(info.invoiceId, info.transactionAmount.value);
}
