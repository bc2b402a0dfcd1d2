// Package queue does the work that is due in a store.
//
// A [Worker] leases due records of one kind and runs a task for each. It takes only the groups that
// its instance can do, and shares its workers fairly among them. All workers on one store share one
// poll.
//
// A [Queue] is a worker whose records are events. It adds order within an ordering key, backoff, dead
// letters, and destinations that the store remembers, each of which gets its own copy of an event.
package queue
