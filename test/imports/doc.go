// Package imports tests that imports run one way, as docs/architecture.md describes.
package imports
