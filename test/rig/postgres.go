package rig

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

// PostgresPassword is that of every Postgres, so that tests can look for it in logs.
const PostgresPassword = "not-for-the-log"

// Postgres is a real PostgreSQL on loopback. Its superuser is jobs, and URL leads to an empty database.
type Postgres struct {
	*Process
	Addr, URL string

	rig               *Rig
	programs, dataDir string
}

// Postgres makes a database and starts its server.
func (r *Rig) Postgres() (*Postgres, error) {
	p, err := r.newPostgres()
	if err != nil {
		return nil, err
	}
	passwordFile := p.dataDir + "-password"
	if err := os.WriteFile(passwordFile, []byte(PostgresPassword), 0o644); err != nil {
		return nil, err
	}
	return p, p.startAfter("initdb", "--username", "jobs", "--pwfile", passwordFile, "--auth", "scram-sha-256", "--no-sync", "--no-locale")
}

// Standby starts a server that follows this one.
func (p *Postgres) Standby() (*Postgres, error) {
	standby, err := p.rig.newPostgres()
	if err != nil {
		return nil, err
	}
	return standby, standby.startAfter("pg_basebackup", "--dbname", p.URL, "--write-recovery-conf", "--checkpoint", "fast", "--no-sync")
}

func (r *Rig) newPostgres() (*Postgres, error) {
	// Debian keeps the server's programs off the path.
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is valid
	if onPath, err := exec.LookPath("initdb"); err == nil && len(found) == 0 {
		found = append(found, onPath)
	}
	if len(found) == 0 {
		return nil, errors.New("PostgreSQL is not installed")
	}
	dir, dirErr := r.Dir("postgres")
	addr, addrErr := FreeAddr()
	if err := errors.Join(dirErr, addrErr); err != nil {
		return nil, err
	}
	p := &Postgres{Addr: addr, URL: PostgresURL(addr, "postgres"), rig: r, programs: filepath.Dir(found[len(found)-1]), dataDir: filepath.Join(dir, "data")}
	return p, os.Chmod(dir, 0o777)
}

// PostgresURL is the superuser's way to a database.
func PostgresURL(addr, database string) string {
	return "postgres://jobs:" + PostgresPassword + "@" + addr + "/" + database + "?sslmode=disable"
}

// startAfter first runs the program that fills the data directory.
func (p *Postgres) startAfter(program string, args ...string) error {
	filling, err := p.run(program, append(args, "-D", p.dataDir)...)
	if err == nil {
		err = filling.Wait()
	}
	if err != nil {
		return err
	}
	return p.Start()
}

// SQL runs a script in a database, and returns its rows with no headings.
func (p *Postgres) SQL(database, script string) (string, error) {
	psql := exec.Command(filepath.Join(p.programs, "psql"), "-XqAt", "-v", "ON_ERROR_STOP=1", PostgresURL(p.Addr, database))
	psql.Stdin = strings.NewReader(script)
	return Output(psql)
}

// Dump gives all that a database has in one schema.
func (p *Postgres) Dump(database, schema string) (string, error) {
	dump, err := Output(exec.Command(filepath.Join(p.programs, "pg_dump"), "--schema", schema, PostgresURL(p.Addr, database)))
	return regexp.MustCompile(`(?m)^\\(un)?restrict .*`).ReplaceAllString(dump, ""), err // their key is random
}

// run starts one of PostgreSQL's programs, which refuse to run as root.
func (p *Postgres) run(program string, args ...string) (*Process, error) {
	command := slices.Concat([]string{filepath.Join(p.programs, program)}, args)
	if os.Geteuid() == 0 {
		command = slices.Concat([]string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}, command)
	}
	return p.rig.Start(command[0], command[1:]...)
}

// Start runs the server, again if it has stopped, and waits until it takes connections.
// Its Stop is as abrupt as a crash, and the next start recovers from the write-ahead log.
func (p *Postgres) Start() (err error) {
	host, port, _ := net.SplitHostPort(p.Addr)
	if p.Process, err = p.run("postgres", "-D", p.dataDir, "-h", host, "-p", port, "-k", ""); err != nil {
		return err
	}
	p.stop = syscall.SIGQUIT
	return p.Await(func() error {
		_, err := Output(exec.Command(filepath.Join(p.programs, "pg_isready"), "-h", host, "-p", port))
		return err
	})
}
