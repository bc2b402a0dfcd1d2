import { instrument, proxy, run } from "../proxy/scenario.mjs";
import adyen from "@adyen/api-library";

const apiKey = "any";

const client = new adyen.Client({ apiKey, environment: "TEST" });
const direct = client.httpClient;
client.httpClient = { request: (url, ...rest) => direct.request(proxy + new URL(url).pathname, ...rest) };
const checkout = new adyen.CheckoutAPI(client);

const merchantAccount = "Shop";

await run({
  async charge(origin, value) {
    const request = {
      merchantAccount,
      reference: "order-1",
      amount: { currency: "EUR", value },
      returnUrl: "https://shop.test/back",
      paymentMethod: { type: "scheme", storedPaymentMethodId: instrument },
      shopperReference: "u1",
      shopperInteraction: "ContAuth",
      recurringProcessingModel: "UnscheduledCardOnFile",
    };
    if (!origin) return checkout.PaymentsApi.payments(request);
    const payment = await checkout.PaymentsApi.payments(request, { idempotencyKey: `${origin}:charge` });
    return payment.pspReference;
  },
  async refund(origin, payment) {
    const request = { merchantAccount, amount: { currency: "EUR", value: 5 } };
    return (await checkout.ModificationsApi.refundCapturedPayment(payment, request, { idempotencyKey: `${origin}:refund` })).pspReference;
  },
});
