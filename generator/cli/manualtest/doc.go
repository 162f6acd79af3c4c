// Package manualtest holds the README and docs/ to the product: it runs their commands and follows their links.
package manualtest
