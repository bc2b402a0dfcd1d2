// Package order is the rules for money, as pure functions: it has no context, no store and no clock.
//
// A caller loads an [Order], passes it to [Rules.Decide] with one [Input], and commits the
// [Decision]: the changed records, and the events to emit. It then sends the operation that the
// decision has begun, if any, and passes the reply in as the next input.
//
// An input only records facts. Statuses, amounts, attention and events are then computed from all
// the facts, so the order in which a provider's updates come does not change the result.
package order
