import { instrument, proxy, run } from "../proxy/scenario.mjs";
import { AsyncLocalStorage } from "node:async_hooks";
import { connect } from "./client.mjs";

const flw = connect(proxy);

const names = new AsyncLocalStorage();
const direct = globalThis.fetch;
globalThis.fetch = (url, init) =>
  direct(url, String(url).startsWith(`${proxy}/`) ? { ...init, headers: { ...init?.headers, ...names.getStore() } } : init);
const named = (origin, operation, call) => names.run({ "Idem-Origin": origin, "Idem-Operation": operation }, call);

// This SDK returns an error's body, and does not throw.
function idOf(reply) {
  if (reply.status !== "success") throw new Error(reply.message);
  return reply.data.id;
}

await run({
  async charge(origin, amount) {
    const request = {
      token: instrument,
      tx_ref: "order-1",
      amount: 100 * amount,
      currency: "NGN",
      country: "NG",
      email: "buyer@example.com",
      narration: "Order",
      redirect_url: "https://shop.test/back",
    };
    if (!origin) return idOf(await flw.Tokenized.charge(request));
    const reply = await named(origin, "charge", () => flw.Tokenized.charge(request));
    return idOf(reply);
  },
  refund: async (origin, id) => idOf(await named(origin, "refund", () => flw.Transaction.refund({ id: String(id), amount: "500" }))),
});
