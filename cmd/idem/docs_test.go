package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryCommandInTheDocsParses(t *testing.T) {
	shellBlock := regexp.MustCompile("(?s)```sh\n(.*?)```")
	command := regexp.MustCompile(`(?m)^ *(?:\w+=\S+ )?idem ((?:'[^']*'|[^'>|&#\n])*)`)
	word := regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	pages, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	examples, err := filepath.Glob("../../examples/*/README.md")
	require.NoError(t, err)

	parsed := 0
	for _, page := range append(append(pages, examples...), "../../README.md") {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, block := range shellBlock.FindAllString(strings.ReplaceAll(string(text), "\\\n", ""), -1) {
			for _, line := range command.FindAllStringSubmatch(block, -1) {
				args := word.FindAllString(line[1], -1)
				for i := range args {
					args[i] = strings.Trim(args[i], `'"`)
				}
				_, err := newParser(t.Context()).Parse(args)
				assert.NoError(t, err, "%s: %s", page, line[0])
				parsed++
			}
		}
	}
	assert.Greater(t, parsed, 15)
}
