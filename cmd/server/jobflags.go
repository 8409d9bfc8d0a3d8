package main

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"slidesolver/internal/jobs"
	"slidesolver/internal/service/jobservice"
)

type databaseFlag struct {
	Database *string `env:"SLIDESOLVER_DATABASE" placeholder:"FILE|URL" help:"Where jobs are kept: an SQLite file, a postgres:// URL, or empty for no jobs. Default: slidesolver/jobs.db in the user's data directory."`
}

// jobFlags is the server's flags for jobs.
type jobFlags struct {
	databaseFlag
	MaxJobTime     time.Duration `env:"SLIDESOLVER_MAX_JOB_TIME" default:"168h" help:"The cap on a job's timeout_ms, and its default."`
	MaxRunningJobs int           `env:"SLIDESOLVER_MAX_RUNNING_JOBS" default:"256" help:"Jobs that may run at once, in the whole database."`
	MaxStoredJobs  int           `env:"SLIDESOLVER_MAX_STORED_JOBS" default:"10000" help:"Jobs that the database may hold."`
	JobRetention   time.Duration `env:"SLIDESOLVER_JOB_RETENTION" default:"168h" help:"How long a job is kept after its end."`
	JobUnitNodes   count         `env:"SLIDESOLVER_JOB_UNIT_NODES" default:"2e7" help:"The nodes to aim for in one unit of a job."`
}

func (f *jobFlags) jobsConfig() (jobservice.Config, error) {
	location, err := f.location()
	switch {
	case err != nil:
	case f.MaxJobTime < time.Millisecond || f.JobRetention <= 0:
		err = badInput("--max-job-time must be at least 1ms, and --job-retention above 0")
	case f.MaxRunningJobs < 1 || f.MaxStoredJobs < 1:
		err = badInput("--max-running-jobs and --max-stored-jobs must be 1 or more")
	}
	return jobservice.Config{MaxTime: f.MaxJobTime, Settings: jobs.Settings{
		Location: location, MaxRunning: f.MaxRunningJobs, MaxStored: f.MaxStoredJobs, Retention: f.JobRetention, UnitNodes: int64(f.JobUnitNodes),
	}}, err
}

func (f *databaseFlag) location() (jobs.Location, error) {
	location, err := jobs.ParseLocation(f.database())
	if err != nil {
		return location, badInput("--database: %v", err)
	}
	return location, nil
}

func (f *databaseFlag) database() string {
	if f.Database != nil {
		return *f.Database
	}
	base, err := userDataDir()
	if err != nil {
		return "" // a user with no home is told of --database at the first job
	}
	return filepath.Join(base, "slidesolver", "jobs.db")
}

// withoutPasswords drops the argument that a parser's error may quote, if any argument
// has a password. Given without quotes, one with a space is several arguments.
func withoutPasswords(err error, args []string) error {
	hasPassword := slices.ContainsFunc(args, func(arg string) bool {
		return strings.Contains(arg, "://") && strings.Contains(arg, "postgres") || strings.Contains(arg, "password")
	})
	if text := err.Error(); hasPassword && (strings.HasPrefix(text, "unexpected argument") || strings.HasPrefix(text, "unknown flag")) {
		return errors.New("an argument is unknown, and is not repeated here as it may be a part of a password; give --database its whole value in quotes")
	}
	return err
}

// userDataDir is for what, unlike a cache, cannot be made again. Only Unix keeps that apart from settings.
func userDataDir() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
