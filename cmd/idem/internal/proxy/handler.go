package proxy

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/provider"
)

const (
	// maxBody is the most that a Transport takes.
	maxBody = 8 << 20
	// callOverhead is charged to the budget for each call, and covers a usual reply.
	callOverhead = 16 << 10
	// bodyTimeout bounds the time that an application takes to send a call's body.
	bodyTimeout = time.Minute
)

// handler serves one account.
type handler struct {
	*Service
	account   Account
	target    *url.URL
	deriver   *downstream.Deriver
	rules     fingerprint.Rules
	transport provider.Transport
	// own is the digest of the account's own credential, or empty.
	own string
}

// exchange is one call from the application, and its reply.
type exchange struct {
	w http.ResponseWriter
	// in is as it came, and out is for the provider.
	in, out *http.Request
	body    []byte
	share   budget.Share

	// The rest is for the log.
	id      string
	status  int
	outcome string
	replay  bool
	cause   error
}

func (x *exchange) writeHeader(status int, outcome string) {
	x.status = status
	x.outcome = outcome
	x.w.Header()[outcomeHeader] = []string{outcome}
	x.w.WriteHeader(status)
}

func (x *exchange) reply(status int, outcome string, body []byte) {
	x.writeHeader(status, outcome)
	_, _ = x.w.Write(body) // An application that has gone gets a replay when it asks again.
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	x := &exchange{w: w, in: r, share: h.manager.Budget.Share()}
	defer x.share.Release()
	defer h.log(x, time.Now())
	if refused := h.serve(x); refused != nil {
		h.refuse(x, refused)
	}
}

func (h *handler) serve(x *exchange) *refusal {
	if !h.trusts(x.in.RemoteAddr) {
		return untrusted()
	}
	if x.in.Method == http.MethodConnect || !strings.HasPrefix(x.in.URL.Path, "/") {
		return notAnAPICall()
	}
	if refused := x.readBody(); refused != nil {
		return refused
	}
	x.out = h.outbound(x.in)
	kind := h.account.Profile.KindOf(x.out)
	if kind == provider.Harmless || h.asksForToken(x.out) {
		return h.pass(x)
	}
	name, refused := h.nameOf(x)
	switch {
	case refused != nil:
		return refused
	case name.origin != "":
		return h.call(x, name, kind)
	case h.account.MovesNoMoney(x.out):
		return h.pass(x)
	}
	return h.unnamed(x.out)
}

func (h *handler) trusts(remote string) bool {
	peer, _ := netip.ParseAddrPort(remote) // An address that is not valid is in no network.
	address := peer.Addr().Unmap().WithZone("")
	return address.IsLoopback() || slices.ContainsFunc(h.account.Trusted, func(network netip.Prefix) bool { return network.Contains(address) })
}

func (x *exchange) readBody() *refusal {
	length := x.in.ContentLength
	if length > maxBody {
		return tooLarge()
	}
	if !x.share.Take(callOverhead + int(max(length, 0))) {
		return overloaded()
	}
	if length == 0 {
		return nil
	}
	// Only a writer that is not a server's has no deadlines.
	deadlines := http.NewResponseController(x.w)
	_ = deadlines.SetReadDeadline(time.Now().Add(bodyTimeout))
	var err error
	if length > 0 {
		x.body = make([]byte, length)
		_, err = io.ReadFull(x.in.Body, x.body)
	} else {
		x.body, err = io.ReadAll(&meteredBody{x.in.Body, &x.share, maxBody})
	}
	switch {
	case errors.Is(err, errTooLarge):
		return tooLarge()
	case errors.Is(err, errOverBudget):
		return overloaded()
	case err != nil:
		return bodyCutShort()
	}
	_ = deadlines.SetReadDeadline(time.Time{})
	return nil
}

var (
	errTooLarge   = errors.New("the body is too large")
	errOverBudget = errors.New("the body does not fit the budget")
)

// meteredBody charges a body of unknown length to the budget as it arrives.
type meteredBody struct {
	body  io.Reader
	share *budget.Share
	left  int
}

func (m *meteredBody) Read(p []byte) (int, error) {
	n, err := m.body.Read(p)
	m.left -= n
	if m.left < 0 {
		return n, errTooLarge
	}
	if !m.share.Take(n) {
		return n, errOverBudget
	}
	return n, err
}

// outbound returns the request for the provider, without its body. Only the path and the query come
// from the application, so a call can reach no other host.
func (h *handler) outbound(in *http.Request) *http.Request {
	address := *h.target
	address.Path, address.RawPath, address.RawQuery = in.URL.Path, in.URL.RawPath, in.URL.RawQuery
	if base := h.target.Path; base != "" && !strings.HasPrefix(in.URL.Path, base+"/") {
		address.Path = base + in.URL.Path
		if address.RawPath != "" {
			address.RawPath = h.target.EscapedPath() + in.URL.RawPath
		}
	}
	header := make(http.Header, len(in.Header)+1)
	copyHeader(header, in.Header)
	delete(header, "Expect")
	if header["User-Agent"] == nil {
		header["User-Agent"] = []string{""}
	}
	return &http.Request{Method: in.Method, URL: &address, Host: address.Host, Header: header}
}

// attachBody makes x.out ready to be sent.
func (x *exchange) attachBody() {
	x.out.ContentLength = int64(len(x.body))
	if len(x.body) > 0 {
		x.out.Body = io.NopCloser(bytes.NewReader(x.body))
	}
}

// log leaves out the query and the call's name, which may say something of a person.
func (h *handler) log(x *exchange, began time.Time) {
	ctx := x.in.Context()
	level := slog.LevelInfo
	if x.cause != nil {
		level = slog.LevelWarn
	}
	if !h.manager.Logger.Enabled(ctx, level) {
		return
	}
	attrs := []slog.Attr{
		slog.String("provider", h.account.Name), slog.String("method", x.in.Method), slog.String("path", x.in.URL.Path),
		slog.Int("status", x.status), slog.String("outcome", x.outcome), slog.Duration("duration", time.Since(began)),
	}
	if x.id != "" {
		attrs = append(attrs, slog.String("id", x.id), slog.Bool("replay", x.replay))
	}
	if x.cause != nil {
		attrs = append(attrs, slog.String("error", x.cause.Error()))
	}
	h.manager.Logger.LogAttrs(ctx, level, "call", attrs...)
}
