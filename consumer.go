package idem

import (
	"math/rand/v2"
	"path"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"

	"github.com/idem/idem/internal/claim"
)

var (
	processID = rand.Uint64()
	// consumers maps a function's address to its claim.Consumer.
	consumers sync.Map
	// closureSuffix ends the name of a function literal. The rest of that name changes with inlining,
	// and with each literal that is added before it.
	closureSuffix = regexp.MustCompile(`\.func\d+(\.\d+)*$`)
)

// consumerAt identifies the function at this address, for a job that does not name its consumer.
func consumerAt(address uintptr) claim.Consumer {
	if known, ok := consumers.Load(address); ok {
		return known.(claim.Consumer)
	}
	// The last frame is the function itself, and any before it were inlined into it.
	var frame runtime.Frame
	frames := runtime.CallersFrames([]uintptr{address + 1})
	for more := true; more; {
		frame, more = frames.Next()
	}
	file := path.Base(frame.File)
	name := strings.TrimSuffix(frame.Function, "-fm")
	position := ""
	if closureSuffix.MatchString(name) {
		name = "a function literal in " + file
		position = strconv.Itoa(frame.Line)
	}
	// Two programs may each have a main.handle, or a literal in main.go.
	if build, ok := debug.ReadBuildInfo(); ok && (position != "" || strings.HasPrefix(name, "main.")) {
		name += " of " + build.Path
	}
	consumer := claim.Consumer{Name: name, Position: position, Process: processID}
	consumers.Store(address, consumer)
	return consumer
}
