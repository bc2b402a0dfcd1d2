// A job that charges one invoice. It keeps no state, and may be killed and run again at any time.
import { stripe } from "./stripe.mjs";

const [invoice, card] = process.argv.slice(2);
const params = { amount: 4900, currency: "usd", payment_method: card, confirm: true, off_session: true, return_url: "https://shop.example/thanks" };

try {
  const intent = await stripe.paymentIntents.create(params, { idempotencyKey: `id:invoice-${invoice}:charge` });
  console.log(`${intent.status}: ${intent.id}`);
} catch (error) {
  console.log(`${error.headers?.["idem-outcome"] ?? "unknown"}: ${error.message}`);
  process.exitCode = 1;
}
