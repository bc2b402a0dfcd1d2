package check

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests only build the subject, which has no transport and sends nothing.

func TestOffLoopbackNeedsYes(t *testing.T) {
	for address, onLoopback := range map[string]bool{
		"http://localhost:3000/pay": true, "https://127.0.0.2/pay": true, "http://[::1]:3000": true,
		"https://api.example/pay": false, "http://192.0.2.1/pay": false, "http://0.0.0.0:3000": false,
		"http://localhost.example/pay": false, "http://127.0.0.1@api.example/pay": false,
	} {
		asURL, asSimulator := usualOptions(), usualOptions()
		asURL.URL = address
		asSimulator.Simulator = address
		for _, options := range []Options{asURL, asSimulator} {
			_, err := newSubject(&options, nil)
			if onLoopback {
				require.NoError(t, err, address)
			} else {
				require.ErrorContains(t, err, "add --yes", address)
			}
			options.Yes = true
			_, err = newSubject(&options, nil)
			require.NoError(t, err, address)
		}
	}
	assert.ErrorContains(t, stayOnLoopback("tcp", "192.0.2.1:80", nil), "add --yes")
	assert.NoError(t, stayOnLoopback("tcp", "[::1]:80", nil))
}

func TestWrongFlagsAreNamed(t *testing.T) {
	for want, change := range map[string]func(*Options){
		"the URL must start with http://":      func(o *Options) { o.URL = "localhost:3000/pay" },
		"--simulator must start with http://":  func(o *Options) { o.Simulator = "9000" },
		"--method must be":                     func(o *Options) { o.Method = "GET" },
		"--key-header must be":                 func(o *Options) { o.KeyHeader = "X-Key: 1" },
		"--timeout must be above zero":         func(o *Options) { o.Timeout = 0 },
		"--header number 2 must be one line":   func(o *Options) { o.Header = []string{"A: b", "Bearer secret"} },
		"--other-header number 1 must be one":  func(o *Options) { o.OtherHeader = []string{"A: secret\r\nB: c"} },
		"leave Idempotency-Key out":            func(o *Options) { o.Header = []string{"idempotency-key: 1"} },
		"--other-header must differ":           func(o *Options) { o.OtherHeader = o.Header },
		"--changed-data must differ":           func(o *Options) { o.ChangedData = o.Data },
		"--data: open no-such-file.json: no s": func(o *Options) { o.Data = "@no-such-file.json" },
	} {
		options := usualOptions()
		change(&options)
		_, err := newSubject(&options, nil)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestABodyComesFromAFileOfBoundedSize(t *testing.T) {
	path := filepath.Join(t.TempDir(), "body")
	require.NoError(t, os.WriteFile(path, []byte("amount=5"), 0o600))
	body, err := readBody("--data", "@"+path)
	require.NoError(t, err)
	assert.Equal(t, "amount=5", body)

	require.NoError(t, os.Truncate(path, largestBody+1))
	_, err = readBody("--data", "@"+path)
	assert.EqualError(t, err, "--data: it is over 8 MiB")
}

func TestOnlyAnAmountIsChanged(t *testing.T) {
	for body, want := range map[string]string{
		`{"customer": 7, "amount": 500}`:   `{"customer": 7, "amount": 501}`,
		`{"unit_price":"19.99"}`:           `{"unit_price":"18.99"}`,
		"{\n\"amountCents\" : 5\n}":        "{\n\"amountCents\" : 6\n}",
		"amount=500":                       "amount=501",
		"card=4&items[0][quantity]=1&b=2":  "card=4&items[0][quantity]=2&b=2",
		`{"price_id": 7, "price": "1abc"}`: "",
		"customer=7":                       "",
		"":                                 "",
	} {
		assert.Equal(t, want, changeAmount(body), body)
	}
}

func FuzzChangeAmount(f *testing.F) {
	f.Add(`{"amount": 509}`)
	f.Add("total=1")
	f.Fuzz(func(t *testing.T, body string) {
		changed := changeAmount(body)
		if changed == "" {
			return
		}
		withoutDigits := strings.NewReplacer("0", "", "1", "", "2", "", "3", "", "4", "", "5", "", "6", "", "7", "", "8", "", "9", "").Replace
		assert.NotEqual(t, body, changed)
		assert.Len(t, changed, len(body))
		assert.Equal(t, withoutDigits(body), withoutDigits(changed))
	})
}
