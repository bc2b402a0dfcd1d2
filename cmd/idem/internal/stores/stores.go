// Package stores opens the store that a URL names.
package stores

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/redisstore"
	"github.com/idem/idem/store/sealed"
	"github.com/idem/idem/store/sqlitestore"
)

// Store is an open store.
type Store interface {
	store.Store
	io.Closer
}

// Config is where a store is, and how its bodies are encrypted.
type Config struct {
	Location
	// Keys is nil if they are not.
	Keys *sealed.Keys
}

// Seal returns the store that the location opened, as its users must see it.
func (c Config) Seal(plain store.Store) store.Store {
	if c.Keys == nil {
		return plain
	}
	return sealed.Store(plain, c.Keys)
}

// RequestsOnly reports whether the store is no [store.Database], and so cannot keep payments.
func (c Config) RequestsOnly() bool {
	_, isRedis := c.Location.(redis)
	return isRedis
}

// InProcess reports whether the records end with the process.
func (c Config) InProcess() bool {
	_, isMemory := c.Location.(memory)
	return isMemory
}

// Location is a store's URL, checked.
type Location interface {
	// Open opens the store, and creates it if it is not there.
	Open(ctx context.Context) (Store, error)
	// OpenExisting opens a store that a server has made, and never creates one.
	OpenExisting(ctx context.Context) (Store, error)
	// String names the store, without any password.
	String() string
}

// Parse reads a store's URL, in which a relative path starts from dir. Its errors
// go on from the setting's name, and never quote the URL.
func Parse(url, dir string) (Location, error) {
	url = strings.TrimSpace(url)
	scheme, rest, _ := strings.Cut(url, ":")
	scheme = strings.ToLower(scheme)
	switch {
	case scheme == "memory" && rest == "":
		return memory{}, nil
	case scheme == "sqlite":
		return parseSQLite(strings.TrimPrefix(rest, "//"), dir)
	case scheme == "postgres" || scheme == "postgresql":
		server, err := parseAddress(url, pgstore.Describe)
		return postgres{server}, err
	case scheme == "redis" || scheme == "rediss":
		server, err := parseAddress(url, redisstore.Describe)
		return redis{server}, err
	default:
		return nil, errors.New(`must be "sqlite:PATH", "memory:", or a postgres://, redis:// or rediss:// URL`)
	}
}

type memory struct{}

func (memory) Open(context.Context) (Store, error) { return memstore.New(memstore.Config{}), nil }

func (memory) OpenExisting(context.Context) (Store, error) {
	return nil, errors.New("a memory: store is inside its server, where no other process can open it")
}

func (memory) String() string { return "memory:" }

// sqliteFile is an absolute path.
type sqliteFile string

func parseSQLite(path, dir string) (Location, error) {
	// SQLite's own spellings would be taken for file names.
	if path == "" || path == ":memory:" || strings.Contains(path, "?") {
		return nil, errors.New(`must have a file's path, and no options, after "sqlite:"`)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, fmt.Errorf("has a path that cannot be found: %w", err)
	}
	return sqliteFile(path), nil
}

func (f sqliteFile) Open(ctx context.Context) (Store, error) {
	return opened(sqlitestore.Open(ctx, string(f)))
}

func (f sqliteFile) OpenExisting(ctx context.Context) (Store, error) {
	switch info, err := os.Stat(string(f)); {
	case errors.Is(err, fs.ErrNotExist), err == nil && info.Size() == 0:
		return nil, fmt.Errorf("%w at %s: give the server's --config or --store", store.ErrNoStore, f)
	case err != nil:
		return nil, err
	}
	return opened(sqlitestore.OpenCurrent(ctx, string(f)))
}

func (f sqliteFile) String() string { return "sqlite:" + string(f) }
