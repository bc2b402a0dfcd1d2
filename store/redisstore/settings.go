package redisstore

import (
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

// unsafeError is the refusal of one server.
type unsafeError struct {
	addr   string
	faults []string
}

func (e *unsafeError) Unwrap() error { return ErrUnsafe }

func (e *unsafeError) Error() string {
	return fmt.Sprintf("the server at %s %v: %s; or, to accept the risk, add allow_loss=true to the URL",
		e.addr, ErrUnsafe, strings.Join(e.faults, "; "))
}

// vet returns an error unless the server is fit to hold records.
func vet(ctx context.Context, server rueidis.Client, addr string, allowLoss bool) error {
	replies := server.DoMulti(ctx, server.B().Info().Build(),
		server.B().ConfigGet().Parameter("appendfsync", "no-appendfsync-on-rewrite", "replica-read-only").Build())
	text, err := replies[0].ToString()
	if err != nil {
		return err
	}
	info := parseInfo(text)
	major, _, _ := strings.Cut(info["redis_version"], ".")
	switch version, _ := strconv.Atoi(major); {
	case info["redis_mode"] == "sentinel" || info["server_mode"] == "sentinel":
		return errors.New("it is a sentinel: add master_set=NAME to the URL")
	case version < oldestRedis:
		return fmt.Errorf("its version is %q, and idem needs Redis %d or later", info["redis_version"], oldestRedis)
	case allowLoss:
		return nil
	case info["loading"] == "1" || info["async_loading"] == "1": // meanwhile it says that appendonly is off
		return errors.New("it is still loading its data")
	}
	if err := replies[1].NonRedisError(); err != nil {
		return err
	}
	config, _ := replies[1].AsStrMap() // empty where CONFIG is disabled
	if faults := faultsOf(info, config); len(faults) > 0 {
		return &unsafeError{addr, faults}
	}
	// After CONFIG SET appendonly yes, nothing is durable until a rewrite ends. A new
	// server's first ordinary rewrite looks the same, so this keeps out only new connections.
	rewriting := info["aof_rewrite_in_progress"] == "1" || info["aof_rewrite_scheduled"] == "1"
	if rewriting && info["aof_base_size"] == "0" && info["role"] == "master" {
		return errors.New("it is still writing its first append-only file: try again when that has ended")
	}
	return nil
}

// faultsOf prefers INFO, which managed servers answer too.
func faultsOf(info, config map[string]string) (faults []string) {
	need := func(setting, got, want string) {
		switch got {
		case want:
		case "":
			faults = append(faults, fmt.Sprintf("%s cannot be read (allow CONFIG GET, and set it to %s)", setting, want))
		default:
			faults = append(faults, fmt.Sprintf("%s is %s (set it to %s)", setting, got, want))
		}
	}
	if info["maxmemory"] != "0" {
		need("maxmemory-policy", info["maxmemory_policy"], "noeviction")
	}
	need("appendonly", map[string]string{"0": "no", "1": "yes"}[info["aof_enabled"]], "yes")
	need("appendfsync", config["appendfsync"], "always")
	need("no-appendfsync-on-rewrite", config["no-appendfsync-on-rewrite"], "no")
	if info["role"] == "slave" && info["cluster_enabled"] != "1" { // a cluster's replica redirects every write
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
