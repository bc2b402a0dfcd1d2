package paypalsim

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net/http"
	"sync"
	"time"
)

const (
	certPath = "/v1/notifications/certs/CERT-simulated"
	certName = "messageverificationcerts.paypal.com"
)

// signer is the key that signs webhooks, its certificate, and that of its CA.
type signer struct {
	key      *rsa.PrivateKey
	leaf, ca *x509.Certificate
}

// authority is made on first use and shared, because an RSA key is slow to make.
var authority = sync.OnceValue(func() signer {
	// The dates cover the real time and that of testing/synctest, which starts in 2000.
	from, until := time.Date(1999, 1, 1, 0, 0, 0, 0, time.UTC), time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC)
	caKey, key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), must(rsa.GenerateKey(rand.Reader, 2048))
	ca := &x509.Certificate{
		Subject: pkix.Name{CommonName: "Simulated PayPal CA"}, NotBefore: from, NotAfter: until,
		KeyUsage: x509.KeyUsageCertSign, IsCA: true, BasicConstraintsValid: true,
	}
	ca = must(x509.ParseCertificate(must(x509.CreateCertificate(rand.Reader, ca, ca, caKey.Public(), caKey))))
	leaf := &x509.Certificate{
		Subject: pkix.Name{CommonName: certName}, DNSNames: []string{certName}, NotBefore: from, NotAfter: until,
		KeyUsage: x509.KeyUsageDigitalSignature,
	}
	return signer{key, must(x509.ParseCertificate(must(x509.CreateCertificate(rand.Reader, leaf, ca, key.Public(), caKey)))), ca}
})

// CAPool returns a new pool with the one CA that vouches for the webhooks of every
// simulator in this process.
func CAPool() *x509.CertPool {
	pool := x509.NewCertPool()
	pool.AddCert(authority().ca)
	return pool
}

// CAPEM returns that CA's certificate, for a verifier in another process.
func CAPEM() []byte { return encodePEM(authority().ca) }

func serveCertificate(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/x-pem-file")
	_, _ = w.Write(encodePEM(authority().leaf)) // a client that has gone changes nothing
}

func encodePEM(cert *x509.Certificate) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert.Raw})
}

// must is for calls whose inputs are all the simulator's own.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
