// Prints one delivery of the given items, each signed by the SDK.
import adyen from "@adyen/api-library";

const [secret, items] = process.argv.slice(2);
const notificationItems = JSON.parse(items).map((item) => ({
  NotificationRequestItem: { ...item, additionalData: { hmacSignature: new adyen.hmacValidator().calculateHmac(item, secret) } },
}));
console.log(JSON.stringify({ live: "false", notificationItems }));
