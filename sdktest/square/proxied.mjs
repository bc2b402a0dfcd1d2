import { instrument, proxy, run } from "../proxy/scenario.mjs";
import { randomUUID } from "node:crypto";
import { SquareClient } from "square";

const token = "any";

const square = new SquareClient({ token, baseUrl: proxy });

await run({
  async charge(origin, amount) {
    const request = { sourceId: instrument, amountMoney: { amount: BigInt(amount), currency: "USD" } };
    if (!origin) return square.payments.create({ ...request, idempotencyKey: randomUUID() });
    const { payment } = await square.payments.create({ ...request, idempotencyKey: `${origin}:charge` });
    return (await square.payments.get({ paymentId: payment.id })).payment.id;
  },
  async refund(origin, paymentId) {
    const request = { paymentId, amountMoney: { amount: 5n, currency: "USD" }, idempotencyKey: `${origin}:refund` };
    return (await square.refunds.refundPayment(request)).refund.id;
  },
});
