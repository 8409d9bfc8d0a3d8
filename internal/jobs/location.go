package jobs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Location is where jobs are kept: an SQLite file, a PostgreSQL database, or for the zero value nowhere.
type Location struct {
	file     string
	postgres *pgxpool.Config
}

var (
	postgresURL = regexp.MustCompile(`(?s)^(postgres(?:ql)?://)(.*)`)
	keywords    = regexp.MustCompile(`^(\w+\s*=.*\s)?(host|hostaddr|port|dbname|user|password|service)\s*=`)
	// notAFile matches another system's address, which as a file's name would be shown with its password.
	notAFile = regexp.MustCompile(`(?is)://|^[^/\\]{2,}:.*@|(password|pwd)\s*=|^:memory:$`)
	// freeParameter starts a parameter whose value may hold an @ that does not end a password.
	freeParameter = regexp.MustCompile(`[?&](user|password|dbname|host|options|application_name|role|krbspn|passfile|ssl(password|cert|key|rootcert))=`)
	hostAfterAt   = regexp.MustCompile(`@[^&]*[:/]`)
	afterPassword = regexp.MustCompile(`(?s)password\s*=.*`)
)

var errUnreadable = errors.New("it is neither a URL such as postgres://user:password@host:5432/name, with any special characters " +
	"of a parameter written as %XX, nor settings such as host=db dbname=name password='in quotes'")

// ParseLocation reads a file's path, a postgres:// URL, or PostgreSQL's keyword=value settings.
// The text may hold a password, so neither an error nor the result's String has any part of one.
func ParseLocation(text string) (Location, error) {
	trimmed := strings.TrimSpace(text) // a secret that was made from a file often ends in a line end
	switch parts := postgresURL.FindStringSubmatch(trimmed); {
	case text == "":
		return Location{}, nil
	case parts != nil:
		return parseURL(parts[1], parts[2])
	case keywords.MatchString(trimmed):
		return parsePostgres(trimmed)
	case notAFile.MatchString(text):
		return Location{}, errors.New("it must be the path of an SQLite file, a postgres:// URL, or settings such as host=db dbname=name")
	}
	file, err := filepath.Abs(text)
	return Location{file: file}, err
}

// parseURL escapes the password before pgx sees it. pgx would end one at its
// first @, / or ?, and show the rest as the name of a host or a database.
func parseURL(scheme, rest string) (Location, error) {
	end := len(rest)
	if parameter := freeParameter.FindStringIndex(rest); parameter != nil {
		end = parameter[0]
	}
	if hostAfterAt.MatchString(rest[end:]) {
		return Location{}, errUnreadable
	}
	rest = rest[:end] + strings.ReplaceAll(rest[end:], "@", "%40")
	if at := strings.LastIndexByte(rest[:end], '@'); at >= 0 {
		user, password, _ := strings.Cut(rest[:at], ":")
		rest = url.UserPassword(unescaped(user), unescaped(password)).String() + rest[at:]
	}
	return parsePostgres(scheme + rest)
}

// unescaped takes a text literally if it has a % that starts no escape.
func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func parsePostgres(text string) (Location, error) {
	config, err := pgxpool.ParseConfig(text)
	if err != nil {
		return Location{}, withoutText(err)
	}
	// After a bare space or &, the rest of a password would pass for a setting, which the server would refuse by name.
	usual := []string{"application_name", "client_encoding", "options", "search_path", "statement_timeout", "timezone"}
	for name := range config.ConnConfig.RuntimeParams {
		if strings.Contains(afterPassword.FindString(text), name) && !slices.Contains(usual, strings.ToLower(name)) {
			return Location{}, errors.New("after password= there is an unknown setting, which may be a part of the password; " +
				"quote or escape the password, and put it last")
		}
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, databaseTimeout)
	return Location{postgres: config}, nil
}

// withoutText keeps what pgx says of a setting's value. What it says of the syntax may quote a password.
func withoutText(err error) error {
	if parse, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		parse.ConnString = ""
		if _, cause, _ := strings.Cut(parse.Error(), ": "); !strings.HasPrefix(cause, "failed to parse") {
			return errors.New(cause)
		}
	}
	return errUnreadable
}

// String is fit for a log.
func (l Location) String() string {
	if l.postgres == nil {
		return l.file
	}
	server := l.postgres.ConnConfig
	return fmt.Sprintf("postgres://%s:%d/%s", server.Host, server.Port, server.Database)
}

// IsFile reports that the jobs are in SQLite.
func (l Location) IsFile() bool { return l.file != "" }

func (l Location) isMissingFile() bool {
	_, err := os.Stat(l.file)
	return l.IsFile() && errors.Is(err, fs.ErrNotExist)
}
