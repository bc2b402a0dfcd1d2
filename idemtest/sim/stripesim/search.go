package stripesim

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

const quoted = `('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")`

var (
	clausePattern = regexp.MustCompile(`^\s*(?:metadata\[` + quoted + `\]|(status|currency)):` + quoted + `(?:\s+(?i:and)\s|\s+|$)`)
	escapePattern = regexp.MustCompile(`\\(.)`)
)

// clause asks for a value in a field, or else under a key of the metadata.
type clause struct{ field, key, value string }

// matches ignores case, as Stripe's search does: a hit may be another reference.
func (c clause) matches(o *object) bool {
	switch c.field {
	case "status":
		return strings.EqualFold(o.Status, c.value)
	case "currency":
		return strings.EqualFold(o.Currency, c.value)
	default:
		return strings.EqualFold(o.Metadata[c.key], c.value)
	}
}

func (f *form) query(name string) (clauses []clause) {
	for rest := f.required(name); rest != ""; {
		parts := clausePattern.FindStringSubmatch(rest)
		if parts == nil {
			f.refuse("", name, "The simulator searches only for metadata['key']:'value', status:'value' and currency:'value', joined by AND.")
			break
		}
		clauses = append(clauses, clause{field: parts[2], key: unquote(parts[1]), value: unquote(parts[3])})
		rest = rest[len(parts[0]):]
	}
	return clauses
}

func unquote(text string) string {
	if text == "" {
		return ""
	}
	return escapePattern.ReplaceAllString(text[1:len(text)-1], "$1")
}

func (s *Stripe) searchIntents(req *request) sim.Reply {
	clauses, indexed := req.query("query"), s.Clock.Now().Add(-s.SearchLag).Unix()
	found := s.intents.page(req, "search_result", "page", func(pi *intent) bool {
		return pi.Created <= indexed && !slices.ContainsFunc(clauses, func(c clause) bool { return !c.matches(&pi.object) })
	})
	if req.refusal != nil {
		return *req.refusal
	}
	if found.HasMore {
		found.NextPage = &found.Data[len(found.Data)-1].ID
	}
	return sim.JSON(http.StatusOK, found)
}
