// A shop behind idem. Its only idempotency code is the name that it gives each call to Stripe.
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { stripe } from "./stripe.mjs";

const { STRIPE_WEBHOOK_SECRET, PORT = 3000 } = process.env;

async function pay({ "idem-origin": origin }, body) {
  if (!origin) return [403, "come through the gateway"];
  const card = new URLSearchParams(body.toString()).get("payment_method");
  if (!card) return [400, "payment_method is missing"];

  const params = { amount: 1200, currency: "usd", payment_method: card, confirm: true, return_url: "https://shop.example/thanks" };
  try {
    const intent = await stripe.paymentIntents.create(params, { idempotencyKey: `${origin}:charge` });
    return intent.status === "succeeded" ? [201, `paid: ${intent.id}`] : [202, `waiting: ${intent.id}`];
  } catch (error) {
    // Most 4xx are final, so only a sure "no" is a 4xx.
    if (error.headers?.["idem-outcome"] === "declined") return [402, "the card was declined"];
    throw error;
  }
}

// Delivery is at least once, under one ID. In your database, make that a unique column.
const shipments = new Map();

// This handler is as it would be without idem, which forwards Stripe's own bytes and signature.
function receive(headers, body) {
  let event;
  try {
    event = stripe.webhooks.constructEvent(body, headers["stripe-signature"], STRIPE_WEBHOOK_SECRET);
  } catch {
    return [400, "bad signature"];
  }
  if (event.type === "payment_intent.succeeded") shipments.set(event.id, event.data.object.id);
  return [200, "ok"];
}

const routes = {
  "POST /payments": pay,
  "POST /stripe": receive,
  "GET /shipments": () => [200, [...shipments.values()].join("\n")],
};

const server = createServer(async (request, response) => {
  const route = routes[`${request.method} ${request.url}`];
  let status, text;
  try {
    [status, text] = route ? await route(request.headers, await buffer(request)) : [404, "not found"];
  } catch (error) {
    console.error(error.message);
    // A retry runs again. Until Stripe gives a verdict, the proxy lists the call for an operator.
    [status, text] = [503, "not known yet: retry with the same key"];
  }
  response.writeHead(status, { "Content-Type": "text/plain" }).end(text + "\n");
});
server.listen(PORT, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
