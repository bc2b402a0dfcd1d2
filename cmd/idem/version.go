package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
)

// version is set by the linker in a release. Other builds have the module's.
var version string

type versionCmd struct{}

func (versionCmd) Run(out io.Writer) error {
	var module string
	if build, ok := debug.ReadBuildInfo(); ok {
		module = build.Main.Version
	}
	_, err := fmt.Fprintf(out, "idem %s %s/%s %s\n", cmp.Or(version, module, "(devel)"), runtime.GOOS, runtime.GOARCH, runtime.Version())
	return err
}
