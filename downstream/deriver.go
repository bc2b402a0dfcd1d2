package downstream

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strings"
)

// ErrBadName means that an origin, a provider or an operation cannot be part of
// a key.
var ErrBadName = errors.New("cannot derive a downstream key")

// Config changes how keys are derived. The zero value gives the standard keys.
type Config struct {
	// Generator replaces [SHA256].
	Generator Generator
	// Providers describes more providers, or overrides the windows of stripe,
	// adyen, paypal, square and flutterwave. A name that nobody described gets
	// keys of 64 characters and a window of one hour.
	Providers map[string]Limits
}

// Deriver derives keys under one [Config].
type Deriver struct {
	generate  Generator
	providers map[string]Limits
}

var standard = &Deriver{generate: SHA256, providers: builtIn}

// New checks config and returns its Deriver.
func New(config Config) (*Deriver, error) {
	d := &Deriver{generate: SHA256, providers: maps.Clone(builtIn)}
	if config.Generator != nil {
		d.generate = config.Generator
	}
	for name, limits := range config.Providers {
		known, _ := standard.Limits(name)
		limits.KeyLength = cmp.Or(limits.KeyLength, known.KeyLength)
		limits.OperationWindows = maps.Clone(limits.OperationWindows)
		switch {
		case name == "" || strings.Contains(name, ":"):
			return nil, fmt.Errorf("provider %q: a name is not empty and has no colon", name)
		case limits.KeyLength < referenceLength || limits.KeyLength > fullLength:
			return nil, fmt.Errorf("provider %q: KeyLength is %d, and must be %d to %d", name, limits.KeyLength, referenceLength, fullLength)
		case limits.ResendAllWithin() < 0:
			return nil, fmt.Errorf("provider %q: a window is negative", name)
		}
		d.providers[strings.ToLower(name)] = limits
	}
	return d, nil
}

// Limits returns a provider's limits, and whether anyone described it. Letter
// case does not count here, so that "PayPal" does not escape PayPal's window.
func (d *Deriver) Limits(provider string) (Limits, bool) {
	if limits, ok := d.providers[strings.ToLower(provider)]; ok {
		return limits, true
	}
	return undescribed, false
}

// Key is the package's [Key] under the Deriver's config.
func (d *Deriver) Key(origin, provider, operation string) (string, error) {
	limits, _ := d.Limits(provider)
	return d.derive(origin, provider, operation, limits.KeyLength)
}

// Reference is the package's [Reference] under the Deriver's config.
func (d *Deriver) Reference(origin, provider, operation string) (string, error) {
	return d.derive(origin, provider, operation, referenceLength)
}

func (d *Deriver) derive(origin, provider, operation string, length int) (string, error) {
	switch {
	case origin == "":
		return "", fmt.Errorf("%w: the origin is empty", ErrBadName)
	case provider == "" || strings.Contains(provider, ":"):
		return "", fmt.Errorf("%w: provider %q is empty or has a colon", ErrBadName, provider)
	case operation == "" || strings.Contains(operation, ":"):
		return "", fmt.Errorf("%w: operation %q is empty or has a colon; downstream.Item builds a name from any ID", ErrBadName, operation)
	}
	key := d.generate(origin, provider, operation)
	if len(key) < referenceLength {
		return "", fmt.Errorf("%w: the generator returned %d characters, and %d are needed", ErrBadName, len(key), referenceLength)
	}
	return key[:min(len(key), length)], nil
}
