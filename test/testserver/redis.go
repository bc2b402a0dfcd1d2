//go:build unix

package testserver

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const redisProgram = "redis-server"

// durableRedis is a server that loses no write that it acknowledged.
var durableRedis = []string{"appendonly yes", "appendfsync always", "maxmemory-policy noeviction", `save ""`}

// Redis is a redis-server process.
type Redis struct {
	*process
	// URL is what redisstore opens, and Addr the host and port in it.
	URL, Addr string

	port int
}

// StartRedis starts a server that syncs each write and evicts nothing. Each
// setting is a line of redis.conf, such as "appendfsync everysec", and overrides
// those defaults.
func StartRedis(settings ...string) (*Redis, error) {
	return startRedis(slices.Concat(durableRedis, settings))
}

func startRedis(settings []string, flags ...string) (*Redis, error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	dir, err := newDir(redisProgram)
	if err != nil {
		return nil, err
	}
	r := &Redis{Addr: "127.0.0.1:" + strconv.Itoa(port), port: port}
	r.URL = "redis://" + r.Addr
	r.process = &process{program: redisProgram, dir: dir, args: append([]string{"./redis.conf"}, flags...), ready: r.ping}

	config := fmt.Sprintf("bind 127.0.0.1\nport %d\n%s\n", port, strings.Join(settings, "\n"))
	if err = r.writeFile("redis.conf", []byte(config)); err == nil {
		err = r.Start()
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close ends the server and removes its data.
func (r *Redis) Close() {
	r.Kill()
	_ = os.RemoveAll(r.dir) // it is temporary anyway
}

// Do runs a command whose reply is not an array, and returns the reply as text.
func (r *Redis) Do(words ...string) (string, error) {
	conn, err := net.Dial("tcp", r.Addr)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(10 * time.Second)) // the write fails too
	request := fmt.Appendf(nil, "*%d\r\n", len(words))
	for _, word := range words {
		request = fmt.Appendf(request, "$%d\r\n%s\r\n", len(word), word)
	}
	if _, err := conn.Write(request); err != nil {
		return "", err
	}

	reply := bufio.NewReader(conn)
	line, err := reply.ReadString('\n')
	if err != nil {
		return "", err
	}
	text := strings.TrimSpace(line[1:])
	switch line[0] {
	case '-':
		return "", fmt.Errorf("redis %s: %s", words[0], text)
	case '$':
		size, _ := strconv.Atoi(text)
		bulk := make([]byte, max(size, 0))
		_, err := io.ReadFull(reply, bulk)
		return string(bulk), err
	}
	return text, nil
}

// ping takes a demand for a password as a sign of life.
func (r *Redis) ping() error {
	if _, err := r.Do("PING"); err != nil && !strings.Contains(err.Error(), "NOAUTH") {
		return err
	}
	return nil
}

// writeFile leaves a file that the server can rewrite, whoever it runs as.
func (r *Redis) writeFile(name string, data []byte) error {
	path := filepath.Join(r.dir, name)
	if err := os.WriteFile(path, data, 0o600); err != nil || os.Geteuid() != 0 {
		return err
	}
	return os.Chown(path, nobody, nobody)
}
