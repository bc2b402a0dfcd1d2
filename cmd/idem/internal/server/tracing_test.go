package server

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTraceSettingsThatExportNothing(t *testing.T) {
	const endpoint = "OTEL_EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:1 "
	for variables, want := range map[string]string{
		"OTEL_EXPORTER_OTLP_ENDPOINT=":                          "",
		endpoint + "OTEL_SDK_DISABLED=TRUE":                     "",
		endpoint + "OTEL_TRACES_EXPORTER=none":                  "",
		endpoint + "OTEL_EXPORTER_OTLP_PROTOCOL=grpc":           "traces are off",
		endpoint + "OTEL_RESOURCE_ATTRIBUTES=team":              "OTEL_RESOURCE_ATTRIBUTES",
		"OTEL_EXPORTER_OTLP_ENDPOINT=127.0.0.1:1":               "must be a URL",
		"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=me:hunter2@nowhere": "must be a URL",
	} {
		t.Run(variables, func(t *testing.T) {
			for variable := range strings.FieldsSeq(variables) {
				name, value, _ := strings.Cut(variable, "=")
				t.Setenv(name, value)
			}
			var said strings.Builder
			traces, err := openTraces(t.Context(), slog.New(slog.NewTextHandler(&said, nil)))
			require.Nil(t, traces)
			if err != nil {
				said.WriteString(err.Error())
			}
			assert.Equal(t, want == "", said.Len() == 0)
			assert.Contains(t, said.String(), want)
			assert.NotContains(t, said.String(), "hunter2")
		})
	}
}
