package pgstore

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	defaultSchema = "idem"
	// PostgreSQL silently cuts a longer name.
	maxSchema = 63
)

// Config says where in a database the store is. The zero value is ready to use.
type Config struct {
	// Schema holds idem's tables and functions. It is "idem" by default, and is
	// taken as written, letter case included. In a URL it is "schema".
	Schema string
	// SkipMigrations leaves the schema to a team that applies [Migrations] itself.
	// Opening then only checks the schema's version. In a URL it is "migrate=false".
	SkipMigrations bool
}

var (
	urlScheme = regexp.MustCompile(`(?i)^postgres(ql)?://`)
	// pgx reads any other text as keywords, and sends what it does not know to the default host.
	keywords = regexp.MustCompile(`^([\w.]+\s*=|$)`)
	// strayAt matches a URL in which part of a password could be taken for a user, a
	// host or a database, which errors name.
	strayAt = regexp.MustCompile(`(?s)^postgres(ql)?://[^@/]*([@/]|[?&]\w*password=).*@`)

	errMalformed = errors.New(`the URL is not like "postgres://user:password@host:5432/database", with special characters percent-encoded`)
)

// Describe checks url as [Open] does, without connecting, and returns the hosts,
// database and schema that it leads to. The result has no secret.
func Describe(url string) (string, error) {
	var config Config
	parsed, err := parseURL(url, &config)
	if err != nil {
		return "", err
	}
	conn := parsed.ConnConfig
	var hosts []string
	for _, to := range append([]*pgconn.FallbackConfig{{Host: conn.Host, Port: conn.Port}}, conn.Fallbacks...) {
		hosts = append(hosts, net.JoinHostPort(strings.ReplaceAll(to.Host, "/", "%2F"), strconv.Itoa(int(to.Port))))
	}
	_, err = quoteSchema(config.Schema)
	// A host is listed twice if it is tried with and without TLS.
	return fmt.Sprintf("postgres://%s/%s?schema=%s",
		strings.Join(slices.Compact(hosts), ","), conn.Database, cmp.Or(config.Schema, defaultSchema)), err
}

// parseURL moves the store's own parameters from url to config.
func parseURL(url string, config *Config) (*pgxpool.Config, error) {
	url = urlScheme.ReplaceAllStringFunc(strings.TrimSpace(url), strings.ToLower)
	switch {
	case !urlScheme.MatchString(url) && !keywords.MatchString(url):
		return nil, errMalformed
	case strayAt.MatchString(url):
		return nil, errors.New(`the URL can be read two ways: in a name or password, write "@" as %40 and "/" as %2F`)
	}
	parsed, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, withoutURL(err)
	}
	params := parsed.ConnConfig.RuntimeParams
	if schema, ok := params["schema"]; ok {
		if config.Schema != "" && config.Schema != schema {
			return nil, fmt.Errorf("the URL names schema %q, and the config %q", schema, config.Schema)
		}
		config.Schema = schema
	}
	if text, ok := params["migrate"]; ok {
		migrate, err := strconv.ParseBool(text)
		if err != nil {
			return nil, fmt.Errorf("migrate in the URL must be true or false, not %q", text)
		}
		config.SkipMigrations = config.SkipMigrations || !migrate
	}
	delete(params, "schema")
	delete(params, "migrate")
	return parsed, nil
}

// withoutURL keeps the cause of a parse error. pgx quotes the URL, and cannot be
// sure to hide the password of a malformed one.
func withoutURL(err error) error {
	if parse, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		parse.ConnString = ""
		if cause := strings.TrimPrefix(parse.Error(), "cannot parse ``: "); !strings.HasPrefix(cause, "failed to parse") {
			return fmt.Errorf("the URL is not valid: %s", cause)
		}
	}
	return errMalformed
}

// quoteSchema returns a schema's name as SQL.
func quoteSchema(name string) (string, error) {
	name = cmp.Or(name, defaultSchema)
	switch {
	case len(name) > maxSchema || !utf8.ValidString(name) || strings.ContainsRune(name, 0):
		return "", fmt.Errorf("a schema's name is at most %d bytes of UTF-8 without NUL, and %q is not", maxSchema, name)
	case name == "$user" || strings.HasPrefix(name, "pg_"):
		return "", fmt.Errorf("PostgreSQL reserves the schema name %q", name)
	}
	return pgx.Identifier{name}.Sanitize(), nil
}
