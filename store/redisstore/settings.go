package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/redis/rueidis"
)

// oldestRedis brought the script flags that this package needs.
const oldestRedis = 7

// ErrUnsafe means that a server's settings let it lose records.
var ErrUnsafe = errors.New("could lose records, so that a request runs twice")

// allowances are the risks that the URL accepts.
type allowances struct {
	// loss is that of the last writes, when a server crashes.
	loss bool
	// eviction is the removal of any record, when a server's memory is full.
	eviction bool
}

// unsafeError is the refusal of one server.
type unsafeError struct {
	addr   string
	faults []string
	// waivers are the options that would accept the faults.
	waivers []string
}

func (e *unsafeError) Unwrap() error { return ErrUnsafe }

func (e *unsafeError) Error() string {
	return fmt.Sprintf("the server at %s %v: %s; or, to accept the risk, add %s to the URL",
		e.addr, ErrUnsafe, strings.Join(e.faults, "; "), strings.Join(e.waivers, "&"))
}

// add notes the faults that one option would accept.
func (e *unsafeError) add(waiver string, faults []string) {
	if len(faults) > 0 {
		e.faults = append(e.faults, faults...)
		e.waivers = append(e.waivers, waiver+"=true")
	}
}

// checkServer returns an error unless the server is fit to hold records.
func checkServer(ctx context.Context, server rueidis.Client, addr string, allowed allowances) error {
	replies := server.DoMulti(ctx, server.B().Info().Build(),
		server.B().ConfigGet().Parameter("appendfsync", "no-appendfsync-on-rewrite", "replica-read-only").Build())
	text, err := replies[0].ToString()
	if err := cmp.Or(err, replies[1].NonRedisError()); err != nil {
		return err
	}
	info := parseInfo(text)
	config, _ := replies[1].AsStrMap() // It is empty where CONFIG is disabled.
	major, _, _ := strings.Cut(info["redis_version"], ".")
	version, _ := strconv.Atoi(major)
	switch {
	case info["redis_mode"] == "sentinel" || info["server_mode"] == "sentinel":
		return errors.New("it is a sentinel: add master_set=NAME to the URL")
	case version < oldestRedis:
		return fmt.Errorf("its version is %q, and idem needs Redis %d or later", info["redis_version"], oldestRedis)
	case !allowed.loss && (info["loading"] == "1" || info["async_loading"] == "1"):
		// Meanwhile it says that appendonly is off.
		return errors.New("it is still loading its data")
	}

	refused := &unsafeError{addr: addr}
	if !allowed.eviction {
		refused.add("allow_eviction", evictionFaults(info, config))
	}
	if !allowed.loss {
		refused.add("allow_loss", durabilityFaults(info, config))
	}
	if len(refused.faults) > 0 {
		return refused
	}
	// After CONFIG SET appendonly yes, nothing is durable until a rewrite ends. A new
	// server's first ordinary rewrite looks the same, so this keeps out only new connections.
	rewriting := info["aof_rewrite_in_progress"] == "1" || info["aof_rewrite_scheduled"] == "1"
	if !allowed.loss && rewriting && info["aof_base_size"] == "0" && info["role"] == "master" {
		return errors.New("it is still writing its first append-only file: try again when that has ended")
	}
	return nil
}

// evictionFaults goes by INFO, which managed servers answer too.
func evictionFaults(info, config map[string]string) []string {
	// A managed server, which hides CONFIG, may have a limit that INFO does not show.
	unlimited := info["maxmemory"] == "0" && len(config) > 0
	policy := info["maxmemory_policy"]
	switch {
	case unlimited || policy == "noeviction":
		return nil
	case policy == "":
		return []string{"INFO does not show its maxmemory-policy, which must be noeviction"}
	default:
		return []string{fmt.Sprintf("maxmemory-policy is %s (set it to noeviction)", policy)}
	}
}

func durabilityFaults(info, config map[string]string) (faults []string) {
	need := func(setting, got, want string) {
		if got == "" {
			faults = append(faults, fmt.Sprintf("%s cannot be read (allow CONFIG GET, and set it to %s)", setting, want))
		} else if got != want {
			faults = append(faults, fmt.Sprintf("%s is %s (set it to %s)", setting, got, want))
		}
	}
	need("appendonly", map[string]string{"0": "no", "1": "yes"}[info["aof_enabled"]], "yes")
	need("appendfsync", config["appendfsync"], "always")
	need("no-appendfsync-on-rewrite", config["no-appendfsync-on-rewrite"], "no")
	if info["role"] == "slave" && info["cluster_enabled"] != "1" { // A cluster's replica redirects every write.
		need("replica-read-only", config["replica-read-only"], "yes")
	}
	return faults
}

func parseInfo(text string) map[string]string {
	info := map[string]string{}
	for line := range strings.Lines(text) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), ":"); ok {
			info[name] = value
		}
	}
	return info
}
