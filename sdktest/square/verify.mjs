// Prints, for each delivery in the JSON argument, whether the SDK accepts it.
import { WebhooksHelper } from "square";

const deliveries = JSON.parse(process.argv[2]);
console.log(JSON.stringify(await Promise.all(deliveries.map((delivery) => WebhooksHelper.verifySignature(delivery)))));
