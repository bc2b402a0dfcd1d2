//go:build unix

package testserver

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// RedisCluster is a Redis Cluster of three masters.
type RedisCluster struct {
	// URL names every node.
	URL   string
	Nodes []*Redis
}

// StartRedisCluster starts each master as [StartRedis] does.
func StartRedisCluster(settings ...string) (*RedisCluster, error) {
	c := new(RedisCluster)
	if err := c.start(settings); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *RedisCluster) start(settings []string) error {
	const masters, slots = 3, 16384
	var meetings [][]string
	var addrs []string
	for i := range masters {
		// The usual bus port, 10000 above the other, may be taken or out of range.
		bus, err := freePort()
		if err != nil {
			return err
		}
		node, err := StartRedis(append([]string{"cluster-enabled yes", fmt.Sprint("cluster-port ", bus)}, settings...)...)
		if err != nil {
			return err
		}
		c.Nodes, addrs = append(c.Nodes, node), append(addrs, node.Addr)
		for _, command := range append([][]string{
			{"CLUSTER", "SET-CONFIG-EPOCH", strconv.Itoa(i + 1)},
			{"CLUSTER", "ADDSLOTSRANGE", strconv.Itoa(i * slots / masters), strconv.Itoa((i+1)*slots/masters - 1)},
		}, meetings...) {
			if _, err := node.Do(command...); err != nil {
				return err
			}
		}
		meetings = append(meetings, []string{"CLUSTER", "MEET", "127.0.0.1", strconv.Itoa(node.port), strconv.Itoa(bus)})
	}
	c.URL = "redis://" + addrs[0] + "?addr=" + strings.Join(addrs[1:], "&addr=")
	for _, node := range c.Nodes {
		if err := node.await("cluster_state:ok", "CLUSTER", "INFO"); err != nil {
			return err
		}
	}
	return nil
}

// Close ends every node and removes its data.
func (c *RedisCluster) Close() { closeAll(c.Nodes...) }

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
