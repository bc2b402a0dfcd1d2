package redisstore

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"

	"github.com/idem/idem/store/internal/batch"
)

// These say what to do about a server that took a connection and cannot be used.

func handshakeFailed(addr string, err error) error {
	advice := "if that port has no TLS, write redis:// in place of rediss://"
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		advice = "check ca_file and server_name"
	}
	return batch.Unusable(fmt.Errorf("the server at %s took the connection, but TLS failed (%w): %s", addr, err, advice))
}

func probeFailed(addr string, secure bool, err error) error {
	code := errorCode(err)
	switch {
	case code == "NOAUTH":
		err = errors.New("it needs a password: write it in the URL, as in redis://:PASSWORD@host")
	case code == "WRONGPASS":
		err = errors.New("it refused the login: check the URL's user and password, and percent-encode all but letters and digits")
	case !secure && (errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET)):
		err = fmt.Errorf("it hung up (%w): if that port has TLS, write rediss:// in place of redis://", err)
	}
	return batch.Unusable(fmt.Errorf("the server at %s: %w", addr, err))
}

// sentinelAdvice is for an error in opening a URL that has master_set.
func sentinelAdvice(err error) error {
	code := errorCode(err)
	switch {
	case code == "NOAUTH" || code == "WRONGPASS":
		return fmt.Errorf("the sentinel refused the login: check sentinel_username and sentinel_password (%w)", err)
	case code != "" && strings.Contains(err.Error(), "unknown command"):
		return errors.New("the URL has master_set, but its host is no sentinel: name the sentinels, or remove master_set")
	}
	return err
}
