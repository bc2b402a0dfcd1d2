package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/idem/idem/internal/scenario"
)

// largestBody bounds a request's body and a response's, since a burst holds a dozen of each.
const largestBody = 8 << 20

// endpoint sends the one request that the flags describe, in each of its forms.
type endpoint struct {
	client            *http.Client
	method, url       string
	keyHeader         string
	body, changedBody string
	// otherHeader is nil if there is no second caller.
	header, otherHeader http.Header
}

func newEndpoint(options *Options, client *http.Client) (*endpoint, error) {
	e := &endpoint{client: client, method: strings.ToUpper(options.Method), url: options.URL, keyHeader: options.KeyHeader}
	if _, err := parseAddress("the URL", options.URL, options.Yes); err != nil {
		return nil, err
	}
	if !slices.Contains([]string{http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}, e.method) {
		return nil, errors.New("--method must be POST, PUT, PATCH or DELETE")
	}
	if !httpguts.ValidHeaderFieldName(e.keyHeader) {
		return nil, errors.New("--key-header must be a header's name, such as Idempotency-Key")
	}
	if err := e.setBodies(options); err != nil {
		return nil, err
	}
	return e, e.setHeaders(options)
}

func (e *endpoint) setBodies(options *Options) (err error) {
	e.body, err = readBody("--data", options.Data)
	if err != nil {
		return err
	}
	if options.ChangedData == "" {
		e.changedBody = changeAmount(e.body)
		return nil
	}
	e.changedBody, err = readBody("--changed-data", options.ChangedData)
	if err == nil && e.changedBody == e.body {
		return errors.New("--changed-data must differ from --data")
	}
	return err
}

func (e *endpoint) setHeaders(options *Options) (err error) {
	e.header, err = e.parseHeader("--header", options.Header)
	if err != nil {
		return err
	}
	if e.body != "" && e.header.Get("Content-Type") == "" {
		e.header.Set("Content-Type", mediaTypeOf(e.body))
	}
	if len(options.OtherHeader) == 0 {
		return nil
	}
	other, err := e.parseHeader("--other-header", options.OtherHeader)
	if err != nil {
		return err
	}
	e.otherHeader = e.header.Clone()
	maps.Copy(e.otherHeader, other)
	if maps.EqualFunc(e.header, e.otherHeader, slices.Equal) {
		return errors.New("--other-header must differ from --header, to log in as a second caller")
	}
	return nil
}

// parseHeader never repeats a line in its error, because it may hold a secret.
func (e *endpoint) parseHeader(flag string, lines []string) (http.Header, error) {
	header := http.Header{}
	for i, line := range lines {
		name, value, hasColon := strings.Cut(line, ":")
		if !hasColon || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, fmt.Errorf("%s number %d must be one line of the form 'Name: value'", flag, i+1)
		}
		if strings.EqualFold(name, e.keyHeader) {
			return nil, fmt.Errorf("leave %s out of %s: the check makes its own keys", e.keyHeader, flag)
		}
		header.Add(name, strings.TrimSpace(value))
	}
	return header, nil
}

func (e *endpoint) send(ctx context.Context, r scenario.Request) (scenario.Response, error) {
	body, header := e.body, e.header
	if r.Changed {
		body = e.changedBody
	}
	if r.OtherCaller {
		header = e.otherHeader
	}
	fill := strings.NewReplacer("{key}", r.Key, "{unique}", r.Unique()).Replace
	request, err := http.NewRequestWithContext(ctx, e.method, fill(e.url), strings.NewReader(fill(body)))
	if err != nil {
		return scenario.Response{}, withoutURL(err)
	}
	request.Header = header.Clone()
	request.Header.Set(e.keyHeader, r.Key)
	request.Host = header.Get("Host")

	response, err := e.client.Do(request)
	if err != nil {
		return scenario.Response{}, withoutURL(err)
	}
	defer response.Body.Close()
	content, err := readAll(response.Body)
	if err != nil {
		return scenario.Response{}, fmt.Errorf("the response cannot be read: %w", err)
	}
	return scenario.Response{Status: response.StatusCode, Header: response.Header, Body: content}, nil
}

// withoutURL drops the URL from an error, because its query may hold a secret.
func withoutURL(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

func readAll(r io.Reader) (string, error) {
	content, err := io.ReadAll(io.LimitReader(r, largestBody+1))
	if len(content) > largestBody {
		return "", fmt.Errorf("it is over %d MiB", largestBody>>20)
	}
	return string(content), err
}
