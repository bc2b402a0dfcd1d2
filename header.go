package idem

import (
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/idem/idem/internal/wire"
)

// These response headers are [Release] and [MarkUnknown] for any language. No client sees them.
const (
	releaseHeader = "Idem-Release"
	unknownHeader = "Idem-Unknown"
)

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

// appendHeader encodes the headers that a replay needs: each name, the number of
// its values, and the values. Those that outer middleware had set before, it
// will set again.
func (g *Guard) appendHeader(out []byte, header, before http.Header) []byte {
	connection := header["Connection"]
	for name, values := range header {
		earlier, wasSet := before[name]
		if wasSet && slices.Equal(values, earlier) ||
			g.omitted[http.CanonicalHeaderKey(strings.TrimPrefix(name, http.TrailerPrefix))] ||
			httpguts.HeaderValuesContainsToken(connection, name) {
			continue
		}
		out = wire.AppendList(wire.Append(out, name), values)
	}
	return out
}

// restoreHeader sets the headers that appendHeader encoded, and marks the replay.
func restoreHeader(header http.Header, encoded []byte, replayHeader string) {
	fields := wire.Reader[string]{Rest: string(encoded)}
	values := append(make([]string, 0, 2+len(encoded)/32), "true")
	header[replayHeader] = values[:1:1]
	for fields.Rest != "" {
		name, start := fields.Field(), len(values)
		for n := fields.Uint(); n > 0 && fields.Err == nil; n-- {
			values = append(values, fields.Field())
		}
		header[name] = slices.Clip(values[start:])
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
