// What an application writes against the generated types. It is compiled, and never run.
import type { components, operations, webhooks } from "./idem"

type Schemas = components["schemas"]
type PayBody = operations["pay"]["requestBody"]["content"]["application/json"]
type Delivery = webhooks["event"]["post"]["requestBody"]["content"]["application/json"]

export const least: PayBody = { provider: "stripe", amount: 1000, currency: "USD" }
export const hold: PayBody = { ...least, capture: "manual", expires_in: "30m", options: { metadata: { cart: 7 } } }
// @ts-expect-error
export const misspelt: PayBody = { ...least, capture: "later" }
// @ts-expect-error
export const noAmount: PayBody = { provider: "stripe", currency: "USD" }

export const attempts = (order: Schemas["Order"]): number => order.attempts.length

export const doubts = (payment: Schemas["Payment"]) => [payment.reasons?.[0], payment.disputes?.[0].status, payment.failure?.retryable]

export function onEvent(event: Delivery): string | number | undefined {
  switch (event.type) {
    case "payment.succeeded":
    case "payment.adopted":
    case "payment.dispute_lost":
      return event.data.refundable
    case "refund.succeeded":
      return event.data.case
    // @ts-expect-error
    case "payment.suceeded":
  }
}

export function holder(problem: operations["pay"]["responses"][409]["content"]["application/problem+json"]) {
  // @ts-expect-error
  if (problem.type === "urn:idem:problem:order-hold") return
  if (problem.type === "urn:idem:problem:order-held") return problem.attempt
}
