// A shop behind idem. Its only idempotency code is the name that it gives each call to Stripe.
import { createHmac, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { stripe } from "./stripe.mjs";

const { IDEM_DELIVERY_SECRET, PORT = 3000 } = process.env;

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

// Standard Webhooks: an HMAC of the ID, the time and the exact body, at most five minutes old.
function isSigned(headers, body) {
  const { "webhook-id": id, "webhook-timestamp": time, "webhook-signature": signatures = "" } = headers;
  const secret = Buffer.from(IDEM_DELIVERY_SECRET.replace(/^whsec_/, ""), "base64");
  const want = Buffer.from("v1," + createHmac("sha256", secret).update(`${id}.${time}.`).update(body).digest("base64"));
  const matches = (got) => got.length === want.length && timingSafeEqual(got, want);
  return Math.abs(Date.now() / 1000 - time) <= 300 && signatures.split(" ").some((s) => matches(Buffer.from(s)));
}

// Delivery is at least once, under one ID. In your database, make that a unique column.
const shipments = new Map();

function receive(headers, body) {
  if (!isSigned(headers, body)) return [401, "bad signature"];
  const event = JSON.parse(body);
  if (event.type === "stripe.payment_intent.succeeded" && !event.stale) {
    shipments.set(headers["webhook-id"], event.data.data.object.id);
  }
  return [200, "ok"];
}

const routes = {
  "POST /payments": pay,
  "POST /events": receive,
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
