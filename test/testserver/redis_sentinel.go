//go:build unix

package testserver

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// RedisSentinel is a master and its replica, under one sentinel that promotes the
// replica soon after the master ends.
type RedisSentinel struct {
	// URL names the sentinel.
	URL                       string
	Master, Replica, Sentinel *Redis
}

// StartRedisSentinel starts the master and the replica as [StartRedis] does.
func StartRedisSentinel(settings ...string) (*RedisSentinel, error) {
	s := new(RedisSentinel)
	if err := s.start(append([]string{"repl-diskless-sync-delay 0"}, settings...)); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *RedisSentinel) start(settings []string) (err error) {
	if s.Master, err = StartRedis(settings...); err != nil {
		return err
	}
	master := fmt.Sprint("127.0.0.1 ", s.Master.port)
	if s.Replica, err = StartRedis(slices.Concat(settings, []string{"replicaof " + master})...); err != nil {
		return err
	}
	// A sentinel that finds no replica at first looks again only after ten seconds.
	if err := errors.Join(s.Replica.await("master_link_status:up", "INFO"), s.Master.await("state=online", "INFO")); err != nil {
		return err
	}
	s.Sentinel, err = startRedis([]string{
		"sentinel monitor main " + master + " 1",
		"sentinel down-after-milliseconds main 1500",
		"sentinel failover-timeout main 3000",
	}, "--sentinel")
	if err != nil {
		return err
	}
	s.URL = s.Sentinel.URL + "?master_set=main"
	return s.Sentinel.await("slaves=1", "INFO")
}

// Close ends all three servers and removes their data.
func (s *RedisSentinel) Close() { closeAll(s.Sentinel, s.Replica, s.Master) }

func closeAll(servers ...*Redis) {
	for _, server := range servers {
		if server != nil {
			server.Close()
		}
	}
}

// await repeats a command until its reply has the text want.
func (r *Redis) await(want string, command ...string) error {
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		reply, err := r.Do(command...)
		switch {
		case err != nil || strings.Contains(reply, want):
			return err
		case time.Since(start) > startTimeout:
			return fmt.Errorf("redis at %s never said %s:\n%s", r.Addr, want, reply)
		}
	}
}
