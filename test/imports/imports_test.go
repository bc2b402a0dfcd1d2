package imports

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	module = "github.com/idem/idem"
	root   = "../.."

	leaves   = "store downstream event observe internal/wire internal/budget internal/cors internal/patterns internal/rpc internal/effect "
	shared   = "internal/backfill internal/lease internal/operator internal/ratelimit internal/retry "
	records  = "idem payment inbox "
	anything = "* */* */*/* */*/*/*"
)

// arrows says what packages may import of this module, outside their tests. The first row that
// matches counts.
var arrows = []struct{ from, to string }{
	{"internal/effect", "internal/wire"},
	{"downstream", "internal/effect"},
	{leaves + "idemtest/sim provider/internal/scan", ""},
	{shared, leaves},
	{"idemtest/sim/*", "idemtest/sim"},
	{"store/* store/internal/*", "store store/internal/* internal/wire"},
	{"internal/fingerprint internal/observed internal/queue", leaves + shared},
	{"internal/claim provider", leaves + shared + "internal/fingerprint"},
	{"idem", leaves + shared + "internal/claim internal/fingerprint internal/observed"},
	{"idemgrpc", "idem"},
	{"provider/report provider/descriptor provider/internal/* provider/idem*", "provider provider/report provider/descriptor provider/internal/* downstream"},
	{"internal/catalog", "provider/descriptor provider/idem* idemtest/sim idemtest/sim/*"},
	{"internal/operation", "downstream observe provider internal/ratelimit"},
	{"internal/order", "downstream event provider store internal/operation internal/operator"},
	{"payment", leaves + shared + "provider internal/claim internal/fingerprint internal/observed internal/operation internal/order internal/queue"},
	{"inbox", leaves + shared + "provider internal/fingerprint internal/observed internal/queue"},
	{"reconcile", leaves + "admin payment provider provider/report internal/operator internal/queue"},
	// The metrics of a guard must not link the payment engine.
	{"admin", leaves + shared + "provider"},
	{"observe/*", leaves + "admin"},
	{"console", leaves + shared + records + "admin"},
	{"internal/scenario", "idemtest/sim"},
	{"idemtest", "idem idemtest/sim store store/memstore internal/queue internal/scenario"},
	{"provider/adaptertest", leaves + shared + records + "provider idemtest/sim store/memstore"},
	// The binary and the test rigs, which no row above may import.
	{"cmd/idem cmd/idem/internal/*", anything},
	{"test test/* test/*/* test/*/internal/*", anything},
}

func matches(patterns, name string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
		ok, _ := path.Match(pattern, name) // a bad pattern matches nothing
		return ok
	})
}

// short turns an import path of this module into its name in arrows.
func short(importPath string) (name string, ours bool) {
	if importPath == module {
		return "idem", true
	}
	return strings.CutPrefix(importPath, module+"/")
}

// packages returns what each package of this module imports.
func packages(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		_, notModule := os.Stat(filepath.Join(root, dir, "go.mod"))
		if dir != "." && (notModule == nil || matches(".* testdata node_modules", entry.Name())) {
			return fs.SkipDir
		}
		if found, _ := build.ImportDir(filepath.Join(root, dir), 0); len(found.GoFiles) > 0 { // a folder with no Go is no package
			name, _ := short(path.Join(module, dir))
			imports[name] = found.Imports
		}
		return nil
	}))
	require.Contains(t, imports["idem"], module+"/store")
	return imports
}

func TestImportsRunOneWay(t *testing.T) {
	for from, imports := range packages(t) {
		row := slices.IndexFunc(arrows, func(arrow struct{ from, to string }) bool { return matches(arrow.from, from) })
		if !assert.NotEqual(t, -1, row, "%s has no row in arrows", from) {
			continue
		}
		for _, importPath := range imports {
			if to, ours := short(importPath); ours {
				assert.True(t, matches(arrows[row].to, to), "%s imports %s", from, to)
			}
		}
	}
}
