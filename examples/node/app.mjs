// A shop behind idem's gateway. It has no dependencies, and no idempotency code but one hash.
import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

const { STRIPE_URL, STRIPE_KEY, IDEM_DELIVERY_SECRET, PORT = 3000 } = process.env;
if (!STRIPE_URL || !STRIPE_KEY || !IDEM_DELIVERY_SECRET) {
  throw new Error("set STRIPE_URL, STRIPE_KEY and IDEM_DELIVERY_SECRET");
}

// Every run of one request has the same origin, and so the same key.
const downstreamKey = (origin, provider, operation) =>
  createHash("sha256").update(`${origin}:${provider}:${operation}`).digest("hex");

// A retry runs again, and until one gets Stripe's verdict the request is listed for an operator.
const unknown = (reason) => [503, "not known yet: retry with the same key", { "Idem-Unknown": reason }];

// Most 4xx are final, so only a sure "no" is a 4xx.
async function pay({ "idem-origin": origin }, body) {
  if (!origin) return [403, "come through the gateway"];
  const card = new URLSearchParams(body.toString()).get("payment_method");
  if (!card) return [400, "payment_method is missing"];

  const reply = await fetch(`${STRIPE_URL}/v1/payment_intents`, {
    method: "POST",
    headers: { Authorization: `Bearer ${STRIPE_KEY}`, "Idempotency-Key": downstreamKey(origin, "stripe", "charge") },
    body: new URLSearchParams({
      amount: 1200,
      currency: "usd",
      payment_method: card,
      confirm: true,
      return_url: "https://shop.example/thanks",
    }),
    signal: AbortSignal.timeout(30_000),
  });
  const intent = await reply.json();
  if (reply.ok) return intent.status === "succeeded" ? [201, `paid: ${intent.id}`] : [202, `waiting: ${intent.id}`];
  if (intent.error?.type === "card_error") return [402, "the card was declined"];
  return unknown(`Stripe answered ${reply.status}`); // even a 500 may have charged the card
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
  let status, text, headers;
  try {
    [status, text, headers] = route ? await route(request.headers, await buffer(request)) : [404, "not found"];
  } catch (error) {
    console.error(error.message);
    [status, text, headers] = unknown("no reply from Stripe could be read");
  }
  response.writeHead(status, { "Content-Type": "text/plain", ...headers }).end(text + "\n");
});
server.listen(PORT, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
