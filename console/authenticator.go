package console

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"hash/maphash"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// A client may guess wrong guessBurst times, and then once in each guessEvery.
	guessBurst = 5
	guessEvery = 3 * time.Second
)

var (
	errWrongToken = refusal{http.StatusUnauthorized, "That is not the admin token."}
	errGuessing   = refusal{http.StatusTooManyRequests, "Too many wrong tokens. Try again in a few seconds."}
)

// authenticator checks the token, and signs sessions with it.
type authenticator struct {
	key []byte

	mu   sync.Mutex
	seed maphash.Seed
	// Strangers share a fixed number of allowances by address. Browsers that have signed in before
	// have one apart, so that no stranger can keep them out.
	strangers [256]*rate.Limiter
	known     *rate.Limiter
}

func newAuthenticator(token string) *authenticator {
	allowance := func() *rate.Limiter { return rate.NewLimiter(rate.Every(guessEvery), guessBurst) }
	a := &authenticator{key: keyOf(token), seed: maphash.MakeSeed(), known: allowance()}
	for i := range a.strangers {
		a.strangers[i] = allowance()
	}
	return a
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
func (a *authenticator) check(token, address string, known bool) error {
	allowance := a.known
	if !known {
		allowance = a.strangers[maphash.Comparable(a.seed, network(address))%uint64(len(a.strangers))]
	}
	right := hmac.Equal(keyOf(token), a.key)
	a.mu.Lock()
	defer a.mu.Unlock()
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
