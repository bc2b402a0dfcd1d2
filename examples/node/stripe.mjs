// Stripe's own SDK, with idem's outbound proxy as its address.
import Stripe from "stripe";

const { STRIPE_KEY, STRIPE_PROXY } = process.env;
if (!STRIPE_KEY || !STRIPE_PROXY) throw new Error("set STRIPE_KEY and STRIPE_PROXY");
const [host, port] = STRIPE_PROXY.split(":");

export const stripe = new Stripe(STRIPE_KEY, { host, port, protocol: "http" });
