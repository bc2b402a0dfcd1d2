package redisstore

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/rueidis"
)

var (
	tlsOptions = []string{"ca_file", "cert_file", "key_file", "server_name"}
	options    = append([]string{"addr", "allow_eviction", "allow_loss", "master_set", "prefix", "sentinel_password", "sentinel_username"}, tlsOptions...)

	// errMalformed quotes nothing, as any part of such a URL may be the password.
	errMalformed = errors.New("it is not redis://[[user]:password@]host[:port][/database][?options]; " +
		"in a password, percent-encode all but letters and digits")
)

// config is what a URL says.
type config struct {
	option  rueidis.ClientOption
	prefix  string
	allowed allowances
}

// Describe checks url as [Open] does, without connecting, and returns the hosts,
// database and prefix that it leads to. The result has no secret.
func Describe(url string) (string, error) {
	c, err := parseURL(url)
	if err != nil {
		return "", err
	}
	scheme := "redis"
	if c.option.TLSConfig != nil {
		scheme = "rediss"
	}
	name := fmt.Sprintf("%s://%s/%d?prefix=%s", scheme, strings.Join(c.option.InitAddress, ","), c.option.SelectDB, c.prefix)
	if set := c.option.Sentinel.MasterSet; set != "" {
		name += "&master_set=" + set
	}
	return name, nil
}

func parseURL(raw string) (c config, err error) {
	u, err := url.Parse(strings.TrimSpace(raw))
	if err != nil || u.Scheme != "redis" && u.Scheme != "rediss" || u.Hostname() == "" ||
		u.Fragment != "" || strings.Contains(u.Path+u.RawQuery, "@") {
		return c, errMalformed
	}
	if strings.Contains(u.Host, ",") {
		return c, errors.New("it takes one host: give each other as addr=host:port")
	}
	query, err := readOptions(u)
	if err != nil {
		return c, err
	}
	c.option, err = rueidis.ParseURL(u.String())
	if err != nil {
		return c, errors.New("its path must be a database number")
	}
	c.option.Sentinel.Username, c.option.Sentinel.Password = query.Get("sentinel_username"), query.Get("sentinel_password")

	c.prefix = cmp.Or(query.Get("prefix"), "idem")
	if strings.ContainsAny(c.prefix, "{}") {
		return c, errors.New("prefix cannot have braces, which would put every record in one slot")
	}
	for name, allowed := range map[string]*bool{"allow_loss": &c.allowed.loss, "allow_eviction": &c.allowed.eviction} {
		*allowed, err = strconv.ParseBool(cmp.Or(query.Get(name), "false"))
		if err != nil {
			return c, fmt.Errorf("%s must be true or false", name)
		}
	}
	if c.option.TLSConfig != nil {
		err = setUpTLS(c.option.TLSConfig, query)
	}
	return c, err
}

func readOptions(u *url.URL) (url.Values, error) {
	query, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return nil, errMalformed
	}
	_, afterPassword, _ := strings.Cut(u.RawQuery, "sentinel_password=")
	for name, values := range query {
		known := slices.Contains(options, name)
		switch {
		case !known && strings.Contains(afterPassword, "&"+name):
			return nil, errors.New("an option after sentinel_password is unknown; in a password, write & as %26")
		case !known:
			return nil, fmt.Errorf("there is no option %q, only %s", name, strings.Join(options, ", "))
		case len(values) > 1 && name != "addr":
			return nil, fmt.Errorf("%s is given twice", name)
		case slices.Contains(values, ""):
			return nil, fmt.Errorf("%s has no value", name)
		case u.Scheme != "rediss" && slices.Contains(tlsOptions, name):
			return nil, fmt.Errorf("%s needs the scheme rediss", name)
		case strings.HasPrefix(name, "sentinel_") && !query.Has("master_set"):
			return nil, fmt.Errorf("%s needs master_set", name)
		}
	}
	return query, nil
}

func setUpTLS(secure *tls.Config, query url.Values) error {
	secure.ServerName = query.Get("server_name")
	if path := query.Get("ca_file"); path != "" {
		pem, err := os.ReadFile(path)
		if err != nil {
			return fmt.Errorf("ca_file: %w", err)
		}
		secure.RootCAs = x509.NewCertPool()
		if !secure.RootCAs.AppendCertsFromPEM(pem) {
			return fmt.Errorf("ca_file: %s has no PEM certificate", path)
		}
	}
	if query.Has("cert_file") || query.Has("key_file") {
		certificate, err := tls.LoadX509KeyPair(query.Get("cert_file"), query.Get("key_file"))
		if err != nil {
			return fmt.Errorf("cert_file and key_file: %w", err)
		}
		secure.Certificates = []tls.Certificate{certificate}
	}
	return nil
}
