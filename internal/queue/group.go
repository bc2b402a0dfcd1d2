package queue

import (
	"net/url"
	"strings"
)

const (
	firstTry = "first"
	laterTry = "retry"

	// longestType keeps a group's label within what a store can index.
	longestType = 128
)

// Group is the part of a queue in which a due record waits. An instance takes or leaves a group as
// a whole. The zero Group has the records that were stored with none.
type Group struct {
	Destination string
	Account     string
	Type        string
	// Needs names something else that an instance must have.
	Needs string
	// Retry is for work that has failed before, which goes after first tries.
	Retry bool
}

// String returns the group's label, for [store.Labels].
func (g Group) String() string {
	if g == (Group{}) {
		return ""
	}
	try := firstTry
	if g.Retry {
		try = laterTry
	}
	escape := url.PathEscape
	return try + "/" + escape(g.Destination) + "/" + escape(g.Account) + "/" + escape(g.Needs) + "/" + clip(g.Type, longestType)
}

// ParseGroup reads what [Group.String] returned. Any other label gives the zero Group.
func ParseGroup(label string) Group {
	parts := strings.SplitN(label, "/", 5)
	if len(parts) < 5 {
		return Group{}
	}
	destination, _ := url.PathUnescape(parts[1])
	account, _ := url.PathUnescape(parts[2])
	needs, _ := url.PathUnescape(parts[3])
	return Group{Destination: destination, Account: account, Needs: needs, Type: parts[4], Retry: parts[0] == laterTry}
}

// clip returns as much of text as fits in a label of so many bytes.
func clip(text string, most int) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text[:min(len(text), most)], "\x00", ""), "")
}
