package idem

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// files reads the repository's files that have this extension.
func files(t *testing.T, extension string) map[string]string {
	contents := map[string]string{}
	require.NoError(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case err == nil && filepath.Ext(path) == extension:
			var data []byte
			data, err = os.ReadFile(path)
			contents[path] = string(data)
		}
		return err
	}))
	require.NotEmpty(t, contents)
	return contents
}

func TestGoInTheDocsIsTestedCode(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var code strings.Builder
	for _, source := range files(t, ".go") {
		code.WriteString(words(source))
	}
	for path, doc := range files(t, ".md") {
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(doc, -1) {
			if !strings.Contains(code.String(), words(block[1])) {
				t.Errorf("%s: this is not an excerpt of any Go file:\n%s", path, block[1])
			}
		}
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	docs := files(t, ".md")
	anchor := regexp.MustCompile(`[^\w\- ]`)
	for path, doc := range docs {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`).FindAllStringSubmatch(doc, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			_, err := os.Stat(target)
			assert.NoError(t, err, "%s links to %s", path, link[0])

			anchors := []string{""}
			for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(docs[target], -1) {
				anchors = append(anchors, "#"+strings.ReplaceAll(anchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
			}
			assert.Contains(t, anchors, link[2], "%s links to %s", path, link[0])
		}
	}
}

func TestEveryProblemIsDocumented(t *testing.T) {
	doc := files(t, ".md")[filepath.Join("docs", "errors.md")]
	for kind, problem := range problemTypes {
		assert.Regexp(t, "`"+strings.TrimPrefix(string(kind), "urn:idem:problem:")+"` +\\| "+strconv.Itoa(problem.Status), doc)
	}
}
