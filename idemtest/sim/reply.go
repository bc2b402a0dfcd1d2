package sim

import (
	"encoding/json"
	"maps"
	"net/http"
)

// Reply is a provider's answer to a call.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
	// Unsaved leaves the call's key free for another call.
	Unsaved bool
}

// JSON returns a reply with v as its body. It panics if v cannot be encoded.
func JSON[T any](status int, v T) Reply {
	body, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return Reply{Status: status, Header: http.Header{"Content-Type": {"application/json"}}, Body: body}
}

func (r Reply) clone() Reply {
	r.Header = r.Header.Clone()
	return r
}

func (r Reply) write(w http.ResponseWriter) {
	maps.Copy(w.Header(), r.Header.Clone())
	w.WriteHeader(r.Status)
	_, _ = w.Write(r.Body) // a client that has gone changes nothing
}
