//go:build unix

package testserver

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"time"
)

// StartRedisTLS is [StartRedis] with a URL that uses TLS. One new certificate is
// the authority's, the server's and the client's, whom the server asks for it. Addr
// is still a plain port.
func StartRedisTLS(settings ...string) (*Redis, error) {
	r, err := StartRedis(settings...)
	if err != nil {
		return nil, err
	}
	if err := r.addTLS(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Redis) addTLS() error {
	port, portErr := freePort()
	certificate, key, err := selfSigned()
	if err := errors.Join(portErr, err, r.writeFile("cert.pem", certificate), r.writeFile("key.pem", key)); err != nil {
		return err
	}
	certFile, keyFile := filepath.Join(r.dir, "cert.pem"), filepath.Join(r.dir, "key.pem")
	r.URL = fmt.Sprintf("rediss://127.0.0.1:%d?%s", port,
		url.Values{"ca_file": {certFile}, "cert_file": {certFile}, "key_file": {keyFile}}.Encode())
	r.args = append(r.args, "--tls-port", fmt.Sprint(port),
		"--tls-ca-cert-file", certFile, "--tls-cert-file", certFile, "--tls-key-file", keyFile)
	r.Kill()
	return r.Start()
}

func selfSigned() (certificatePEM, keyPEM []byte, err error) {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	template.Subject.CommonName = "idem test"
	certificate, certificateErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, keyErr := x509.MarshalPKCS8PrivateKey(private)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), errors.Join(certificateErr, keyErr)
}
