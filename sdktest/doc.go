// Package sdktest is a module of its own, so that the vendors' SDKs and the web
// frameworks that idem is tested with stay out of idem's go.mod.
package sdktest
