//go:build e2e

package e2e

import (
	"debug/buildinfo"
	"debug/pe"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"slidesolver/test/rig"
)

func TestDist(t *testing.T) {
	r := rig.ForTest(t)
	dir := t.TempDir()
	// One archive for each operating system; all six would double the time.
	output(t, exec.Command("make", "-C", r.Root, "dist", "DISTDIR="+dir, "VERSION="+testVersion,
		"PLATFORMS=linux/"+runtime.GOARCH+" darwin/arm64 windows/amd64"))
	check := exec.Command("sha256sum", "--check", "SHA256SUMS")
	check.Dir = dir
	if report := output(t, check); strings.Count(report, ": OK") != 3 {
		t.Errorf("want three archives, got:\n%s", report)
	}

	prefix := "slidesolver_" + testVersion
	native := filepath.Join(dir, prefix+"_linux_"+runtime.GOARCH)
	output(t, exec.Command("tar", "-xzf", native+".tar.gz", "-C", dir))
	binary := filepath.Join(native, "slidesolver")
	if version := output(t, exec.Command(binary, "--version")); !strings.Contains(version, testVersion) {
		t.Errorf("the version is %q", version)
	}
	wantStandalone(t, r, binary)
	wantNotices(t, binary)

	windows := prefix + "_windows_amd64"
	output(t, exec.Command("unzip", filepath.Join(dir, windows+".zip"), "-d", dir))
	program, err := pe.Open(filepath.Join(dir, windows, "slidesolver.exe"))
	rig.Must(t, err)
	defer program.Close()
	if program.Machine != pe.IMAGE_FILE_MACHINE_AMD64 {
		t.Errorf("the Windows program is for machine %#x", program.Machine)
	}
	wantNotices(t, filepath.Join(dir, windows, "slidesolver.exe"))
}

const noticesFile = "THIRD_PARTY_NOTICES.txt"

// wantNotices holds the notices beside a program to the modules that the linker recorded in it.
func wantNotices(t *testing.T, binary string) {
	t.Helper()
	notices, err := os.ReadFile(filepath.Join(filepath.Dir(binary), noticesFile))
	rig.Must(t, err)
	build, err := buildinfo.ReadFile(binary)
	rig.Must(t, err)
	wanted := []string{"\nGo: LICENSE\n", "The Go Authors", "SmartBear", "Apache License", "Permission is hereby granted"}
	for _, module := range build.Deps {
		wanted = append(wanted, "\n"+module.Path+" "+module.Version+": ")
	}
	for _, text := range wanted {
		if !strings.Contains(string(notices), text) {
			t.Errorf("the notices of %s lack %q", binary, text)
		}
	}
	if strings.Contains(string(notices), "chromedp") {
		t.Error("the notices name a module that only tests use")
	}
}

// A stand-in for Go on Windows reports the paths, and make prints what it would run.
func TestInstallFindsGoBinOnWindows(t *testing.T) {
	const goOnWindows = `#!/bin/sh
case "$*" in
list*) printf '%s\n' 'C:\Users\A B\go\bin\server.exe' ;;
*GOEXE) echo .exe ;;
esac
`
	tools := t.TempDir()
	rig.Must(t, os.WriteFile(filepath.Join(tools, "go"), []byte(goOnWindows), 0o755))
	install := exec.Command("make", "-C", rig.ForTest(t).Root, "--dry-run", "install")
	install.Env = append(os.Environ(), "PATH="+tools+":"+os.Getenv("PATH"))
	if got, want := output(t, install), `-o 'C:\Users\A B\go\bin/slidesolver.exe'`; !strings.Contains(got, want) {
		t.Errorf("make would run %s, want %s", got, want)
	}
}

// The clone holds only what is committed, and is gone before the program runs.
func TestInstallFromFreshClone(t *testing.T) {
	r := rig.ForTest(t)
	clone, bin := t.TempDir(), t.TempDir()
	output(t, exec.Command("git", "clone", "--quiet", r.Root, clone))
	install := exec.Command("make", "-C", clone, "install")
	install.Env = append(os.Environ(), "GOBIN="+bin)
	output(t, install)
	rig.Must(t, os.RemoveAll(clone))
	wantStandalone(t, r, filepath.Join(bin, "slidesolver"))
}

// wantStandalone checks, outside the checkout, all that the program has to carry inside it.
func wantStandalone(t *testing.T, r *rig.Rig, binary string) {
	t.Helper()
	server := serve(t, r, binary, "--memory", "64MiB", "--cache-dir", t.TempDir())
	for _, path := range []string{"/", "/docs", "/openapi.yaml"} {
		rig.Must(t, server.Probe(path))
	}
	wantProven(t, server.Client, rig.Random(4, 1))
	large, err := server.Solve(t.Context(), rig.Random(10, 1))
	rig.Must(t, err)
	if large.Status != "solved" {
		t.Errorf("a 10x10 ended as %+v", large)
	}
	rig.Must(t, server.Stop())

	solve := exec.Command(binary, "solve", "--json", "--cache-dir", t.TempDir())
	solve.Dir, solve.Stdin = r.Scratch, strings.NewReader("1 2 3\n4 0 6\n7 5 8\n")
	if answer := output(t, solve); !strings.Contains(answer, `"solved"`) {
		t.Errorf("solve printed %s", answer)
	}
}
