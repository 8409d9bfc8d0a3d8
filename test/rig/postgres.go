package rig

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
)

// PostgresPassword is that of every Postgres, so that tests can look for it in logs.
const PostgresPassword = "not-for-the-log"

// Postgres is a real PostgreSQL on loopback, with an empty database.
type Postgres struct {
	*Process
	URL string

	rig               *Rig
	programs, dataDir string
	host, port        string
}

// Postgres makes a database and starts its server.
func (r *Rig) Postgres() (*Postgres, error) {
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
	passwordFile := filepath.Join(dir, "password")
	if err := errors.Join(dirErr, addrErr); err != nil {
		return nil, err
	}
	if err := errors.Join(os.Chmod(dir, 0o777), os.WriteFile(passwordFile, []byte(PostgresPassword), 0o644)); err != nil {
		return nil, err
	}
	p := &Postgres{
		URL: "postgres://jobs:" + PostgresPassword + "@" + addr + "/postgres?sslmode=disable",
		rig: r, programs: filepath.Dir(found[len(found)-1]), dataDir: filepath.Join(dir, "data"),
	}
	p.host, p.port, _ = net.SplitHostPort(addr)
	initdb, err := p.run("initdb", "-D", p.dataDir, "--username", "jobs", "--pwfile", passwordFile, "--auth", "scram-sha-256", "--no-sync", "--no-locale")
	if err == nil {
		err = initdb.Wait()
	}
	if err != nil {
		return nil, err
	}
	return p, p.Start()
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
	if p.Process, err = p.run("postgres", "-D", p.dataDir, "-h", p.host, "-p", p.port, "-k", ""); err != nil {
		return err
	}
	p.stop = syscall.SIGQUIT
	return p.Await(func() error {
		_, err := Output(exec.Command(filepath.Join(p.programs, "pg_isready"), "-h", p.host, "-p", p.port))
		return err
	})
}
