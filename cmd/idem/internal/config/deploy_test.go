package config_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/cmd/idem/internal/config"
)

func deployFile(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join("../../../../deploy", name))
	require.NoError(t, err)
	return string(text)
}

func loadDeployed(t *testing.T, text string) *config.Config {
	path := filepath.Join(t.TempDir(), "idem.toml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	loaded, err := config.Load(&config.Flags{StoreFlags: config.StoreFlags{Config: path}})
	require.NoError(t, err)
	return loaded
}

func loadWithAllOn(t *testing.T) *config.Config {
	const key = "MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="
	for _, name := range []string{"IDEM_ADMIN_TOKEN", "IDEM_API_TOKEN", "IDEM_KEY_SECRET", "STRIPE_KEY", "STRIPE_WEBHOOK_SECRET"} {
		t.Setenv(name, strings.Repeat(name, 3))
	}
	t.Setenv("IDEM_STORE_KEY", key)
	t.Setenv("IDEM_DELIVERY_SECRET", "whsec_"+key)
	return loadDeployed(t, regexp.MustCompile(`(?m)^#(\S)`).ReplaceAllString(deployFile(t, "idem.toml"), "$1"))
}

func TestTheDeployedConfigLoadsAsItIs(t *testing.T) {
	loaded := loadDeployed(t, deployFile(t, "idem.toml"))
	assert.NotNil(t, loaded.Gateway)
	assert.Nil(t, loaded.Payments)
}

func TestTheDeployedConfigLoadsWithEverySettingOn(t *testing.T) {
	loaded := loadWithAllOn(t)
	assert.NotNil(t, loaded.Store.Keys)
	assert.True(t, loaded.Gateway.Guard.Routes["POST /payments"].Resumable)
	assert.Contains(t, loaded.Payments.Providers, "stripe")
	assert.NotEmpty(t, loaded.Destinations)
}

func TestTheSocketUnitHasTheDeployedAddresses(t *testing.T) {
	var addresses []string
	for _, setting := range regexp.MustCompile(`(?m)^ListenStream=(.+)`).FindAllStringSubmatch(deployFile(t, "idem.socket"), -1) {
		addresses = append(addresses, setting[1])
	}
	loaded := loadDeployed(t, deployFile(t, "idem.toml"))
	assert.Equal(t, []string{loaded.Listen, loaded.AdminListen}, addresses)
}

func TestTheUnitWaitsOutTheDrain(t *testing.T) {
	setting := regexp.MustCompile(`(?m)^TimeoutStopSec=(\d+)`).FindStringSubmatch(deployFile(t, "idem.service"))
	require.NotNil(t, setting)
	allowed, err := time.ParseDuration(setting[1] + "s")
	require.NoError(t, err)

	loaded := loadWithAllOn(t)
	require.Positive(t, loaded.Payments.SendTimeout)
	assert.Greater(t, allowed, loaded.ShutdownGrace+loaded.Gateway.LongestRun()+2*loaded.Payments.SendTimeout+21*time.Second)
}
