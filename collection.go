package idem

import (
	"net/http"

	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/operator"
)

// Collections makes the guard an admin.Source.
func (g *Guard) Collections() []*operator.Collection {
	if g == nil {
		return nil
	}
	requests := &claim.Requests{
		Store: g.manager.Store, Prefix: g.config.Prefix, AnyPrefix: g.config.PrefixFunc != nil,
		DefaultWindow: min(g.unmarked.policy.RerunWithin, g.unmarked.policy.ShareOriginWithin),
		EncodeHeader:  func(header http.Header) []byte { return g.appendHeader(nil, header, nil) },
	}
	return []*operator.Collection{requests.Collection(), claim.ObservedCollection(g.manager.Store)}
}
