// Says of each webhook body whether the SDK finds it signed with the secret.
import adyen from "@adyen/api-library";

const [secret, ...bodies] = process.argv.slice(2);
for (const body of bodies) {
  const [{ NotificationRequestItem: item }] = JSON.parse(body).notificationItems;
  const signed = new adyen.hmacValidator().validateHMAC(item, secret);
  console.log(item.eventCode, item.success, signed ? "signed" : "forged");
}
