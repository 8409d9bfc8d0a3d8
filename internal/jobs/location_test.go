package jobs

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

func TestALocationNeverShowsAPassword(t *testing.T) {
	escape := func(password string) string { return strings.ReplaceAll(url.QueryEscape(password), "+", "%20") }
	passwords := []string{"9876/zq", "9876?zq=zq", "zq zq=zq", "zq&zq=zq", "zq@zq/zq#zq?zq%zq:zq zq", "zq'zq", "zq@zq?user=zq"}
	for _, special := range "@/#?%: " {
		passwords = append(passwords, fmt.Sprintf("zq%czq", special), fmt.Sprintf("%czq", special), fmt.Sprintf("zq%c", special))
	}
	for _, password := range passwords {
		quoted := "'" + strings.ReplaceAll(password, "'", `\'`) + "'"
		for text, mustWork := range map[string]bool{
			"postgres://me:" + password + "@127.0.0.1/jobs":                         !strings.Contains(password, "?user="),
			"postgres://me:" + password + "@127.0.0.1:5432/jobs?sslmode=disable\n":  !strings.Contains(password, "?user="),
			"postgresql://me:" + escape(password) + "@127.0.0.1/jobs?user=me":       true,
			"postgres://me@127.0.0.1/jobs?password=" + escape(password):             true,
			"user=me password=" + quoted + " host=127.0.0.1 dbname=jobs":            true,
			"postgres://me@127.0.0.1/jobs?password=" + password:                     false,
			"host=127.0.0.1 user=me password=" + password + " dbname=jobs":          false,
			"host=127.0.0.1 user=me dbname=jobs password=" + password:               false,
			"postgres://me:" + password + "@127.0.0.1:port/jobs":                    false,
			"postgres://me:" + password + "@127.0.0.1/jobs?sslmode=required":        false,
			"postgres://me:" + password + "@127.0.0.1/jobs?sslrootcert=missing.pem": false,
			"mysql://me:" + password + "@127.0.0.1/jobs":                            false,
			"postgres:/me:" + password + "@127.0.0.1/jobs":                          false,
			"me:" + password + "@127.0.0.1/jobs":                                    false,
			"Host=127.0.0.1;Password=" + password:                                   false,
		} {
			location, err := ParseLocation(text)
			shown := fmt.Sprint(location, err)
			if config := location.postgres; config != nil { // errors in connecting name these
				shown += fmt.Sprint(config.ConnConfig.User, config.ConnConfig.RuntimeParams)
			}
			if strings.Contains(shown, "zq") || strings.Contains(shown, "9876") {
				t.Errorf("%q gave %s", text, shown)
			}
			if mustWork && (err != nil || location.postgres.ConnConfig.Password != password || location.String() != "postgres://127.0.0.1:5432/jobs") {
				t.Errorf("%q gave %s", text, shown)
			}
		}
	}
}

func TestALocationIsReadAsWhatItIsOrRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"postgres://127.0.0.1:6432/jobs?user=app@project.iam": "postgres://127.0.0.1:6432/jobs",
		"postgres://app@project.iam@127.0.0.1:6432/jobs":      "postgres://127.0.0.1:6432/jobs",
		"postgres://127.0.0.1:6432?user=app@project.iam":      "postgres://127.0.0.1:6432/",
		"sslmode=disable host=127.0.0.1 port=6432 dbname=x":   "postgres://127.0.0.1:6432/x",
		"postgres://127.0.0.1/jobs?sslmode=required":          "sslmode is invalid",
		"postgres://127.0.0.1/jobs?sslrootcert=missing.pem":   "missing.pem",
		"postgres://127.0.0.1:port/jobs":                      "invalid port",
		":memory:":                                            "must be the path",
		"size=5 me@home.db":                                   "size=5 me@home.db",
	} {
		if got := fmt.Sprint(ParseLocation(text)); !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", text, got, want)
		}
	}
}

func TestSearchPathsKeepDeploymentsApart(t *testing.T) {
	seen := map[string]bool{}
	for _, home := range []string{"public", "staging", "Staging", strings.Repeat("a", 29), strings.Repeat("a", 63), `a"b`} {
		own := ownSchema(home)
		if seen[own] || len(own) > 46 || strings.Trim(own, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
			t.Errorf("%s gave %s", home, own)
		}
		seen[own] = true
	}
}
