// Package names spells the names of algorithms, heuristics, goals and other choices.
package names

import "strings"

// Canonical spells a name as the API does: in lower case, with _ for - or a space.
func Canonical(name string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(strings.ToLower(name)), "_"), "-", "_")
}
