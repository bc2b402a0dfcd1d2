package idem_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/idem/idem"
)

func echo(w http.ResponseWriter, r *http.Request) {
	if _, err := io.Copy(w, r.Body); err != nil {
		_, _ = io.WriteString(w, " and then "+err.Error())
	}
}

func TestAnyKeyHeaderNamesTheRequest(t *testing.T) {
	s := newShop(t, idem.Config{ExtraKeyHeaders: []string{"x-idempotency-key"}}, idem.Route{})
	s.post("", header("X-Idempotency-Key", "k")).isFresh(201, "run 1")
	s.post("k").isReplay(201, "run 1")
	s.post(`"k"`, header("X-Idempotency-Key", "k")).isReplay(201, "run 1")
	s.post("k", header("X-Idempotency-Key", "other")).isProblem(400, idem.ErrKeyRepeated)
	s.ran(1)
}

func TestAFieldCarriesTheKey(t *testing.T) {
	for mediaType, text := range map[string]string{
		"application/json": `{"key":"no","items":[{"meta":{"key":"no"}}],"meta":{"key":"k 1"}}`,
		"application/x-www-form-urlencoded; charset=ISO-8859-1": "key=no&meta%5Bkey%5D=k+1",
		"multipart/form-data; boundary=b":                       "--b\r\nContent-Disposition: form-data; name=\"meta[key]\"\r\n\r\nk 1\r\n--b--\r\n",
	} {
		t.Run(mediaType, func(t *testing.T) {
			s := newShop(t, idem.Config{}, idem.Route{KeyField: "meta.key"})
			s.handle = echo
			edits := []edit{header("Content-Type", mediaType), body(text)}
			s.post("", edits...).isFresh(200, text)
			s.post("", edits...).isReplay(200, text)
			s.post("k 1", edits...).isReplay(200, text)
			s.post("k 2", edits...).isProblem(400, idem.ErrKeyRepeated)
			s.ran(1)
		})
	}
}

func TestAWrongKeyFieldIsRefused(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{KeyField: "key"})
	for text, want := range map[string]idem.ProblemType{
		`{}`: idem.ErrKeyMissing, `{"key":null}`: idem.ErrKeyMissing, `{"key":""}`: idem.ErrKeyMalformed,
		`{"key":["a"]}`: idem.ErrKeyMalformed, `{"key":"a","key":"b"}`: idem.ErrKeyRepeated,
		`{"key":"` + strings.Repeat("k", 256) + `"}`: idem.ErrKeyTooLong,
	} {
		s.post("", body(text)).isProblem(400, want)
	}
	s.ran(0)
}

func TestAnOptionalKeyFieldLeavesTheBodyWhole(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{KeyField: "key", Optional: true})
	s.handle = echo
	s.post("").isFresh(200, order)
	s.post("").isFresh(200, order)
	s.post("", header("Content-Encoding", "gzip")).isProblem(400, idem.ErrKeyMalformed)
}

func TestTwoGuardsShareAKeyField(t *testing.T) {
	route := idem.Route{KeyField: "amount"}
	s := newShop(t, idem.Config{Routes: map[string]idem.Route{"POST /payments": route}}, route)
	s.handle = echo
	inner := s.handler
	s.handler = s.guard.Middleware(http.HandlerFunc(inner.ServeHTTP))
	s.post("").isFresh(200, order)
	s.post("").isReplay(200, order)
}
