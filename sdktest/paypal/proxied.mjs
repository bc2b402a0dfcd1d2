import { instrument, proxy, run } from "../proxy/scenario.mjs";
import { Client, OrdersController, PaymentsController } from "@paypal/paypal-server-sdk";

const [oAuthClientId, oAuthClientSecret] = ["id", "secret"];

// Each client gets a token of its own, as each run of a job would.
function connect() {
  async function adapter({ url, method, headers, data }) {
    const { pathname, search } = new URL(url);
    const response = await fetch(proxy + pathname + search, { method: method.toUpperCase(), headers: headers.toJSON(true), body: data });
    return { status: response.status, headers: Object.fromEntries(response.headers), data: await response.text() };
  }
  const client = new Client({
    clientCredentialsAuthCredentials: { oAuthClientId, oAuthClientSecret },
    unstable_httpClientOptions: { adapter },
  });
  return client;
}

const usd = (value) => ({ currencyCode: "USD", value: `${value}.00` });

async function charge(origin, amount) {
  const client = connect();
  const body = { intent: "CAPTURE", paymentSource: { paypal: { vaultId: instrument } }, purchaseUnits: [{ amount: usd(amount) }] };
  if (!origin) return new OrdersController(client).createOrder({ body });
  const order = await new OrdersController(client).createOrder({ body, paypalRequestId: `${origin}:charge` });
  return order.result.purchaseUnits[0].payments.captures[0].id;
}

await run({
  charge: (origin, amount) => charge(origin, amount).catch((error) => Promise.reject(new Error(error.result?.message ?? error.body ?? error))),
  async refund(origin, captureId) {
    const request = { captureId, paypalRequestId: `${origin}:refund`, body: { amount: usd(5) } };
    return (await new PaymentsController(connect()).refundCapturedPayment(request)).result.id;
  },
});
