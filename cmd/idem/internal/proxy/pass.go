package proxy

import (
	"context"
	"io"
	"net/http"
)

// passedThrough is the outcome of a call that the proxy neither records nor judges.
const passedThrough = "passed_through"

// pass sends a call that moves no money as it is, and streams its reply.
func (h *handler) pass(x *exchange) *refusal {
	ctx, cancel := context.WithTimeout(x.in.Context(), h.account.Timeout)
	defer cancel()
	forToken := h.asksForToken(x.out)
	if forToken {
		delete(x.out.Header, "Accept-Encoding")
	}
	x.attachBody()
	response, err := h.account.Base.RoundTrip(x.out.WithContext(ctx))
	if err != nil {
		x.cause = err
		return passFailed()
	}
	defer response.Body.Close()
	if forToken && response.StatusCode == http.StatusOK {
		return h.passToken(x, response)
	}
	copyHeader(x.w.Header(), response.Header)
	x.writeHeader(response.StatusCode, passedThrough)
	if _, err := io.Copy(x.w, response.Body); err != nil {
		x.cause = err
		// Only a broken connection tells the application that the reply is not whole.
		panic(http.ErrAbortHandler)
	}
	return nil
}

func (h *handler) passToken(x *exchange, response *http.Response) *refusal {
	var reply []byte
	reply, x.cause = io.ReadAll(&meteredBody{response.Body, &x.share, maxBody})
	if x.cause != nil {
		return passFailed()
	}
	// An SDK keeps its token for hours, and one that is not noted could not repeat an earlier token's calls.
	x.cause = h.noteToken(x, reply)
	if x.cause != nil {
		return storeFailed()
	}
	copyHeader(x.w.Header(), response.Header)
	x.reply(response.StatusCode, passedThrough, reply)
	return nil
}
