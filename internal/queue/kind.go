package queue

import (
	"crypto/sha256"

	"github.com/idem/idem/store"
)

const (
	reminderFamily    store.Kind = "remind"
	destinationFamily store.Kind = "dest"
)

// Kinds lists the kinds of record that the queues with this prefix store beside their messages.
func Kinds(prefix string) []store.Kind {
	return []store.Kind{KindFor(reminderFamily, prefix), KindFor(destinationFamily, prefix)}
}

// KindFor returns the kind under which an application with this prefix keeps a family
// of records, so that applications that share a store never lease each other's work.
func KindFor(family store.Kind, prefix string) store.Kind {
	if prefix == "" {
		return family
	}
	digest := sha256.Sum256([]byte(prefix))
	for i := range digest {
		digest[i] = 'a' + digest[i]%26
	}
	return family + store.Kind(digest[:10])
}
