package idem

import (
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// releaseHeader lets a handler in any language steer its claim. No client sees it.
const releaseHeader = "Idem-Release"

// neverStored belong to one connection or one login, not to the result.
var neverStored = []string{
	"Connection", "Keep-Alive", "Proxy-Authenticate", "Proxy-Authorization", "Proxy-Connection",
	"Te", "Trailer", "Transfer-Encoding", "Upgrade", "Date", "Set-Cookie", "Set-Cookie2",
}

func omittedHeaders(config *Config) map[string]bool {
	omitted := map[string]bool{config.ReplayHeader: true}
	for _, name := range slices.Concat(neverStored, config.OmitHeaders) {
		omitted[http.CanonicalHeaderKey(name)] = true
	}
	return omitted
}

// storedHeader appends, as names and values in turn, the headers that a replay
// needs. Those that outer middleware had set before, it will set again.
func (g *Guard) storedHeader(pairs []string, header, before http.Header) []string {
	connection := header["Connection"]
	for name, values := range header {
		earlier, wasSet := before[name]
		if wasSet && slices.Equal(values, earlier) ||
			g.omitted[http.CanonicalHeaderKey(strings.TrimPrefix(name, http.TrailerPrefix))] ||
			httpguts.HeaderValuesContainsToken(connection, name) {
			continue
		}
		// A name with no values keeps net/http from adding its own.
		if len(values) == 0 {
			pairs = append(pairs, "", name)
		}
		for _, value := range values {
			pairs = append(pairs, name, value)
		}
	}
	return pairs
}

// restoreHeader sets the headers that storedHeader chose.
func restoreHeader(header http.Header, pairs []string) {
	for i := 0; i < len(pairs); i += 2 {
		switch name, value := pairs[i], pairs[i+1:i+2:i+2]; {
		case name == "":
			header[value[0]] = nil
		case i > 0 && name == pairs[i-2]:
			header[name] = append(header[name], value...)
		default:
			header[name] = value
		}
	}
}

// markTrailers renames the trailers that a handler declared and then set, so
// that they stay trailers when all of the header is sent at once.
func markTrailers(header http.Header) {
	for _, list := range header["Trailer"] {
		for name := range strings.SplitSeq(list, ",") {
			name = http.CanonicalHeaderKey(strings.TrimSpace(name))
			if values, ok := header[name]; ok {
				header[http.TrailerPrefix+name] = values
				delete(header, name)
			}
		}
	}
}
