// Package typescript tests the OpenAPI document with a client that is generated from it.
package typescript
