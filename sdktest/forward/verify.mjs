// Prints the ID of the event that stripe-node reads from a webhook, or why it refuses it.
import Stripe from "stripe";

const [body, signature, secret, tolerance] = process.argv.slice(2);
try {
  process.stdout.write(Stripe.webhooks.constructEvent(body, signature, secret, Number(tolerance)).id);
} catch (error) {
  process.stdout.write(error.message);
}
