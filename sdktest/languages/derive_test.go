// Package languages runs the docs' derivation of a key in other languages.
package languages

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
)

func TestTheDocsDeriveTheSameKey(t *testing.T) {
	doc, err := os.ReadFile("../../docs/downstream-keys.md")
	require.NoError(t, err)
	want, err := downstream.Key("order-123", "stripe", "charge")
	require.NoError(t, err)

	for language, program := range map[string]struct{ file, text, command string }{
		"js":     {"a.mjs", "import crypto from 'node:crypto'\nconst origin = 'order-123'\nLINE\nconsole.log(key)", "node a.mjs"},
		"python": {"a.py", "import hashlib\norigin = 'order-123'\nLINE\nprint(key)", "python3 a.py"},
		"ruby":   {"a.rb", "require 'digest'\norigin = 'order-123'\nLINE\nputs key", "ruby a.rb"},
		"java": {"A.java", `import java.security.*; import java.util.*; import java.nio.charset.*;
			class A { public static void main(String[] a) throws Exception { String origin = "order-123"; LINE System.out.println(key); } }`, "java A.java"},
		"csharp": {"a.cs", `using System; using System.Text; using System.Security.Cryptography;
			class A { static void Main() { var origin = "order-123"; LINE Console.WriteLine(key); } }`, "mcs a.cs && mono a.exe"},
	} {
		t.Run(language, func(t *testing.T) {
			if _, err := exec.LookPath(strings.Fields(program.command)[0]); err != nil && os.Getenv("CI") == "" {
				t.Skip(err)
			}
			block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindSubmatch(doc)
			require.NotNil(t, block)
			run := exec.Command("sh", "-c", program.command)
			run.Dir = t.TempDir()
			require.NoError(t, os.WriteFile(filepath.Join(run.Dir, program.file), []byte(strings.Replace(program.text, "LINE", string(block[1]), 1)), 0o600))
			output, err := run.CombinedOutput()
			require.NoError(t, err, "%s", output)
			require.Equal(t, want, strings.TrimSpace(string(output)))
		})
	}
}
