package config

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const largestFile = 1 << 20

// reader checks settings one by one, and keeps the first error. It knows each by
// its path, such as "route.2.claim_ttl".
type reader struct {
	file file
	// name is the file's, and dir is where its relative paths start.
	name, dir string
	// flagged has the flag that replaced the setting at a path.
	flagged map[string]string
	// accounts are those that the file has, and running those of the server that is reloading it.
	accounts, running map[string]builtAccount
	err               error
}

func read(flags *Flags) (*reader, error) {
	r := &reader{name: flags.Config, dir: filepath.Dir(flags.Config), flagged: map[string]string{}, accounts: map[string]builtAccount{}}
	if r.name != "" {
		text, err := readText(r.name)
		if err != nil {
			return nil, err
		}
		r.decode(text)
	}
	r.override(flags)
	return r, r.err
}

// readText returns a small text file as UTF-8, with no byte order mark.
func readText(name string) ([]byte, error) {
	opened, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(opened, unicode.BOMOverride(transform.Nop)), largestFile+1))
	if len(text) > largestFile {
		return nil, fmt.Errorf("%s is larger than 1 MiB", name)
	}
	return text, err
}

// wrong notes an error, whose reason goes on from the setting's name.
func (r *reader) wrong(path, reason string) {
	if r.err != nil {
		return
	}
	switch {
	case r.flagged[path] != "":
		r.err = fmt.Errorf("%s %s", r.flagged[path], reason)
	case r.name == "":
		r.err = fmt.Errorf("%s %s", path, reason)
	default:
		r.err = fmt.Errorf("%s: %s %s", r.name, describePath(path), reason)
	}
}

var listedPath = regexp.MustCompile(`^(route|destination)\.(\d+)\.(.+)$`)

// describePath names a setting as a reader of the file would find it.
func describePath(path string) string {
	match := listedPath.FindStringSubmatch(path)
	if match == nil {
		return path
	}
	index, _ := strconv.Atoi(match[2]) // the pattern has matched only digits
	return fmt.Sprintf("in the %s [[%s]], %s", humanize.Ordinal(index+1), match[1], match[3])
}

func join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}
