package scenario

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// Request says which form of the API's one request to send.
type Request struct {
	Key string
	// OtherCaller sends it as a second user.
	OtherCaller bool
	// Changed sends it with another body.
	Changed bool
}

// NewRequest returns a request with a new key. That is a UUID, since some APIs take no other.
func NewRequest() Request { return Request{Key: uuid.NewString()} }

// Unique returns an ID, such as an order's, that only this caller's retries of this key share.
func (r Request) Unique() string {
	digest := sha256.Sum256(fmt.Append(nil, r.Key, r.OtherCaller))
	return hex.EncodeToString(digest[:10])
}

// Response is what a request got.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

func (r Response) String() string { return fmt.Sprint(r.Status, " ", quote(r.content())) }

// content is what a replay must repeat besides the status. A redirect may have only its Location.
func (r Response) content() string {
	if location := r.Header.Get("Location"); location != "" {
		return "Location: " + location + " " + r.Body
	}
	return r.Body
}

func (r Response) equal(other Response) bool {
	return r.Status == other.Status && r.content() == other.content()
}

func (r Response) succeeded() bool { return r.Status < http.StatusBadRequest }

func (r Response) markedAsReplay() bool { return r.Header.Get("Idempotent-Replayed") == "true" }

// busy reports whether the API asks for the request again later.
func (r Response) busy() bool {
	return slices.Contains([]int{
		http.StatusConflict, http.StatusLocked, http.StatusTooEarly, http.StatusTooManyRequests, http.StatusServiceUnavailable,
	}, r.Status)
}

// withoutEchoes leaves out what the response only repeats of its request.
func (r Response) withoutEchoes(request Request) string {
	return strings.NewReplacer(request.Key, "", request.Unique(), "").Replace(r.content())
}

// contrastWith shows how a second response differs from r.
func (r Response) contrastWith(second Response) string {
	if r.Status != second.Status {
		return fmt.Sprintf("\n  first:  %v\n  second: %v", r, second)
	}
	return contrast(r.content(), second.content())
}
