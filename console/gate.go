package console

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"hash/maphash"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	sessionLife = 12 * time.Hour
	// A client may guess wrong guessBurst times, and then once in each guessEvery.
	guessBurst = 5
	guessEvery = 3 * time.Second
)

var (
	errWrongToken = refusal{http.StatusUnauthorized, "That is not the admin token."}
	errGuessing   = refusal{http.StatusTooManyRequests, "Too many wrong tokens. Try again in a few seconds."}
)

// gate checks the token, and signs sessions with it.
type gate struct {
	key []byte

	mu   sync.Mutex
	seed maphash.Seed
	// Strangers share a fixed number of allowances by address. Browsers that have signed in before
	// have one apart, so that no stranger can keep them out.
	strangers [256]*rate.Limiter
	known     *rate.Limiter
}

func newGate(token string) *gate {
	allowance := func() *rate.Limiter { return rate.NewLimiter(rate.Every(guessEvery), guessBurst) }
	g := &gate{key: keyOf(token), seed: maphash.MakeSeed(), known: allowance()}
	for i := range g.strangers {
		g.strangers[i] = allowance()
	}
	return g
}

// keyOf ignores the space around a token, which a file or a paste often brings along.
func keyOf(token string) []byte {
	sum := sha256.Sum256([]byte("idem console " + strings.TrimSpace(token)))
	return sum[:]
}

func sign(key []byte, text string) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// check does not look at a token once the allowance is spent, or a guess would still be answered.
func (g *gate) check(token, address string, known bool) error {
	allowance := g.known
	if !known {
		allowance = g.strangers[maphash.Comparable(g.seed, network(address))%uint64(len(g.strangers))]
	}
	right := hmac.Equal(keyOf(token), g.key)
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case allowance.Tokens() < 1:
		return errGuessing
	case !right:
		allowance.Allow()
		return errWrongToken
	}
	return nil
}

// network is the part of an address that one client cannot vary.
func network(address string) netip.Prefix {
	peer, _ := netip.ParseAddrPort(address) // all that are not IP count as one
	ip := peer.Addr().Unmap()
	prefix, _ := ip.Prefix(min(ip.BitLen(), 64))
	return prefix
}

// issue returns a session's cookie.
func (g *gate) issue(name string, expires time.Time) string {
	claims := strconv.FormatInt(expires.Unix(), 10) + ":" + base64.RawURLEncoding.EncodeToString([]byte(name))
	return claims + "." + sign(g.key, "session "+claims)
}

// read returns the name in a live session. known is also true of one that has ended.
func (g *gate) read(cookie string) (name string, known bool) {
	claims, signature, _ := strings.Cut(cookie, ".")
	if !hmac.Equal([]byte(signature), []byte(sign(g.key, "session "+claims))) {
		return "", false
	}
	seconds, encoded, _ := strings.Cut(claims, ":")
	expires, _ := strconv.ParseInt(seconds, 10, 64) // issue wrote both
	decoded, _ := base64.RawURLEncoding.DecodeString(encoded)
	if time.Now().Unix() >= expires {
		return "", true
	}
	return string(decoded), true
}
