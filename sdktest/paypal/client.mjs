import { Client } from "@paypal/paypal-server-sdk";

const simulator = process.argv[2];

// The SDK has no setting for its base URL. It sends every call, the token's too,
// through this axios adapter, which keeps only the path and the query.
async function adapter({ url, method, headers, data }) {
  const { pathname, search } = new URL(url);
  const response = await fetch(simulator + pathname + search, {
    method: method.toUpperCase(),
    headers: headers.toJSON(true),
    body: data,
    redirect: "error",
  });
  return { status: response.status, headers: Object.fromEntries(response.headers), data: await response.text() };
}

export const client = new Client({
  clientCredentialsAuthCredentials: { oAuthClientId: "id", oAuthClientSecret: "secret" },
  unstable_httpClientOptions: { adapter },
});

export async function steer(path, order) {
  const response = await fetch(`${simulator}/_sim/${path}`, { method: "POST", body: JSON.stringify(order) });
  if (!response.ok) throw new Error(await response.text());
}
