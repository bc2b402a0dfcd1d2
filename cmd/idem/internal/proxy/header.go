package proxy

import (
	"net/http"
	"strings"

	"golang.org/x/net/http/httpguts"
)

const (
	originHeader    = "Idem-Origin"
	operationHeader = "Idem-Operation"
	outcomeHeader   = "Idem-Outcome"
	replayHeader    = "Idempotent-Replayed"
)

// hopByHop belong to one connection.
var hopByHop = map[string]bool{
	"Connection": true, "Keep-Alive": true, "Proxy-Authenticate": true, "Proxy-Authorization": true, "Proxy-Connection": true,
	"Te": true, "Trailer": true, "Transfer-Encoding": true, "Upgrade": true,
}

// copyHeader leaves out the headers of a connection, and idem's own.
func copyHeader(to, from http.Header) {
	connection := from["Connection"]
	for name, values := range from {
		if !hopByHop[name] && !strings.HasPrefix(name, "Idem-") && !httpguts.HeaderValuesContainsToken(connection, name) {
			to[name] = values
		}
	}
}

// storedHeader strips a reply's header of what a replay must not repeat, and returns it.
func storedHeader(header http.Header) http.Header {
	for name := range header {
		if hopByHop[name] || name == "Date" || name == "Set-Cookie" || strings.HasPrefix(name, "Idem-") {
			delete(header, name)
		}
	}
	return header
}
