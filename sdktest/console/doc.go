// Package console tests the web console in Chromium.
package console
