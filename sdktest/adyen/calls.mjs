// Makes the SDK's main calls to the simulator at the address in the first argument.
import assert from "node:assert/strict";
import adyen from "@adyen/api-library";

const checkout = new adyen.CheckoutAPI(new adyen.Client({ apiKey: "any", environment: "TEST" }));

// The SDK has no setting for its address, and makes a new service at each access.
const [payments, modifications] = [checkout.PaymentsApi, checkout.ModificationsApi];
for (const service of [payments, modifications]) {
  assert.equal(typeof service.baseUrl, "string", "the SDK keeps its address elsewhere");
  service.baseUrl = `${process.argv[2]}/v72`;
}

const merchantAccount = "Shop";
const euros = (value) => ({ currency: "EUR", value });
const manual = { additionalData: { manualCapture: "true" } };
const pay = (reference, instrument, more) =>
  payments.payments(
    {
      merchantAccount,
      reference,
      amount: euros(1000),
      returnUrl: "https://shop.test/back",
      paymentMethod: { type: "scheme", storedPaymentMethodId: `stored_${instrument}` },
      shopperReference: "u1",
      shopperInteraction: "ContAuth",
      recurringProcessingModel: "UnscheduledCardOnFile",
      ...more,
    },
    { idempotencyKey: `key-${reference}` },
  );

// The test has scripted a 703 and then a lost reply.
await assert.rejects(pay("paid", "pays"), (error) => {
  assert.deepEqual([error.statusCode, error.errorCode, error.responseHeaders["transient-error"]], [503, "703", "true"]);
  return true;
});
await assert.rejects(pay("paid", "pays"), { message: /socket hang up|ECONNRESET/ });
const paid = await pay("paid", "pays");
assert.deepEqual([paid.resultCode, paid.merchantReference, paid.amount.value], ["Authorised", "paid", 1000]);

const refused = await pay("refused", "declines");
assert.deepEqual([refused.resultCode, refused.refusalReasonCode], ["Refused", "2"]);

const { action } = await pay("challenged", "needs_action", manual);
const back = new URL((await fetch(action.url, { redirect: "manual" })).headers.get("location"));
const held = await payments.paymentsDetails({ details: { redirectResult: back.searchParams.get("redirectResult") } });
assert.equal(held.resultCode, "Authorised");

// Adyen refuses a method that the account lacks with a 500.
await assert.rejects(pay("unsupported", "", { paymentMethod: { type: "alipay" } }), { statusCode: 500, errorCode: "905_1" });

const unwanted = await pay("unwanted", "pays", manual);
await pay("forgotten", "pays", manual);
const received = [
  await modifications.captureAuthorisedPayment(held.pspReference, { merchantAccount, amount: euros(600) }),
  await modifications.refundCapturedPayment(paid.pspReference, { merchantAccount, amount: euros(250), reference: "refund" }),
  await modifications.cancelAuthorisedPaymentByPspReference(unwanted.pspReference, { merchantAccount }),
  await modifications.cancelAuthorisedPayment({ merchantAccount, paymentReference: "forgotten" }),
];
assert.deepEqual(
  received.map((reply) => [reply.status, reply.paymentPspReference ?? reply.paymentReference]),
  [held.pspReference, paid.pspReference, unwanted.pspReference, "forgotten"].map((payment) => ["received", payment]),
);

// The account has multiple partial captures, so only a cancel releases the last 100.
await modifications.captureAuthorisedPayment(held.pspReference, { merchantAccount, amount: euros(300) });
await modifications.cancelAuthorisedPaymentByPspReference(held.pspReference, { merchantAccount });

// The buyer never comes, and the cancel is refused by webhook.
await pay("abandoned", "", { paymentMethod: { type: "eps" } });
await modifications.cancelAuthorisedPayment({ merchantAccount, paymentReference: "abandoned" });
