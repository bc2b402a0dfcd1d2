// Package claim runs a piece of work once for each identity. It keeps the
// request record: who holds the work, under which lease, and how it ended.
//
// It knows nothing of HTTP, so the middleware and idem.Do share it.
package claim

import (
	"encoding/hex"
	"hash/fnv"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/store"
)

// Kind is the kind of request records.
const Kind = store.KindRequest

// JobNamespace is the namespace of a job that names none.
const JobNamespace = "job"

// Identity is what makes two requests the same request.
type Identity struct {
	Prefix, Caller, Namespace, Key string
	// Anonymous leaves Caller, which may be empty, out of the identity.
	Anonymous bool
}

func (id *Identity) origin(secret []byte) string {
	if id.Anonymous {
		return downstream.Origin(secret, "anonymous", id.Prefix, id.Namespace, id.Key)
	}
	return downstream.Origin(secret, "request", id.Prefix, id.Caller, id.Namespace, id.Key)
}

// locate returns where the identity's record is kept, and its origin without a
// secret. The key does not depend on the secret, so a new one still finds old
// records.
func (id *Identity) locate() (store.Key, string) {
	origin := id.origin(nil)
	return store.Key{Kind: Kind, ID: string(append(appendKeyPrefix(make([]byte, 0, 40), id.Key), origin[:32]...))}, origin
}

// appendKeyPrefix adds the start of every record ID that has this client key,
// which lets an operator find a request by its key with no second index.
func appendKeyPrefix(dst []byte, clientKey string) []byte {
	hash := fnv.New32a()
	hash.Write([]byte(clientKey))
	return hex.AppendEncode(dst, hash.Sum(make([]byte, 0, 4)))
}

// Consumer identifies the function that runs a job. The zero value stands for any.
type Consumer struct {
	// Name is the same in every build of the program.
	Name string
	// Position tells two functions of one name apart, but only within one Process.
	Position string
	Process  uint64
}

func (c *Consumer) differsFrom(other *Consumer) bool {
	if c.Name == "" || other.Name == "" {
		return false
	}
	return c.Name != other.Name || c.Process == other.Process && c.Position != other.Position
}
