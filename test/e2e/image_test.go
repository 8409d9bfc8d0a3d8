//go:build e2e

// Package e2e tests what is shipped, as it is deployed: the image, the archives,
// and the configuration of nginx and Prometheus. A missing tool fails a test.
package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"slidesolver/test/rig"
)

const testVersion = "v0.0.0-e2e"

// TestImage builds the image once, which is slow, and tests all that runs on it.
func TestImage(t *testing.T) {
	image := buildImage(t)
	t.Run("is locked down", func(t *testing.T) { testLockedDown(t, image) })
	t.Run("has its tables", func(t *testing.T) { testTablesBuiltIn(t, image) })
	t.Run("drains before docker stop kills it", func(t *testing.T) { testStopsInTime(t, image) })
	t.Run("carries its notices", func(t *testing.T) { testImageNotices(t, image) })
	t.Run("survives a flood in 256 MiB", func(t *testing.T) { testFlood(t, image) })
	t.Run("behind nginx", func(t *testing.T) { testBalancer(t, image) })
	t.Run("under Prometheus", func(t *testing.T) { testPrometheus(t, image) })
}

func testLockedDown(t *testing.T, image string) {
	server := serveImage(t, rig.ForTest(t), image, 256<<20)
	for _, want := range []struct{ what, got, text string }{
		{"user", output(t, rig.Podman("top", server.Container, "huser")), "65532"},
		{"default address", output(t, rig.Podman("image", "inspect", "--format", "{{.Config.Env}}", image)), "SLIDESOLVER_ADDR=0.0.0.0"},
		{"version", output(t, rig.Podman("exec", server.Container, "/slidesolver", "--version")), testVersion},
	} {
		if !strings.Contains(want.got, want.text) {
			t.Errorf("%s is %q, want %s", want.what, want.got, want.text)
		}
	}
	if reply, err := server.Send(t.Context(), "/jobs", rig.Easy(1).JSON()); err != nil || !strings.Contains(string(reply.Body), "--database") {
		t.Errorf("with no database, /jobs gave %s, %v", reply.Body, err)
	}
	output(t, rig.Podman("healthcheck", "run", server.Container))

	nobody, err := rig.FreeAddr()
	rig.Must(t, err)
	if rig.Podman("exec", server.Container, "/slidesolver", "healthcheck", "--addr", nobody).Run() == nil {
		t.Error("healthcheck passed with no server")
	}
	rig.Must(t, server.Stop())
}

func testStopsInTime(t *testing.T, image string) {
	server := serveImage(t, rig.ForTest(t), image, 256<<20)
	var answer rig.Answer
	var request errgroup.Group
	request.Go(func() (err error) {
		answer, err = server.Solve(t.Context(), rig.Endless(outlastsTest))
		return err
	})
	rig.Must(t, rig.AwaitBusy(1, server))
	output(t, rig.Podman("stop", "--time", "10", server.Container))
	rig.Must(t, request.Wait())
	if answer.StoppedBy != "shutdown" {
		t.Errorf("the search ended as %+v", answer)
	}
	rig.Must(t, server.Wait())
}

func testImageNotices(t *testing.T, image string) {
	container, dir := output(t, rig.Podman("create", "--pull=never", "--network=none", image)), t.TempDir()
	defer func() { output(t, rig.Podman("rm", container)) }()
	for _, file := range []string{"slidesolver", noticesFile} {
		output(t, rig.Podman("cp", container+":/"+file, dir))
	}
	wantNotices(t, filepath.Join(dir, "slidesolver"))
}

// minBuiltTables tells built tables from the small ones that a server makes in a moment.
const minBuiltTables = 30e6

func testTablesBuiltIn(t *testing.T, image string) {
	for _, limit := range []int64{256 << 20, 512 << 20, 1 << 30} {
		server := serveImage(t, rig.ForTest(t), image, limit)
		if loaded := scrape(t, server).TableBytes; loaded < minBuiltTables || loaded > float64(limit)/2 {
			t.Errorf("in %d MiB it is ready with %.0f bytes of tables", limit>>20, loaded)
		}
		wantProven(t, server.Client, rig.Random(4, 1))
		rig.Must(t, server.Stop())
	}
}

func testFlood(t *testing.T, image string) {
	const limit = 256 << 20
	server := serveImage(t, rig.ForTest(t), image, limit)
	answer, err := server.Solve(t.Context(), rig.Hard(1).By("bfs", "").Within(rig.Patience))
	rig.Must(t, err)
	if answer.StoppedBy != "memory" {
		t.Errorf("a lone bfs ended as %+v, want it stopped by memory", answer)
	}

	crowd := server.Crowd(64, func(number uint64) rig.Request { return rig.Hungry(number).Within(3 * time.Second).Request() })
	time.Sleep(5 * time.Second)
	if tally := crowd.Stop(); !tally.Only(http.StatusOK, http.StatusTooManyRequests) {
		t.Errorf("the crowd got %s", tally)
	}
	wantProven(t, server.Client, rig.Random(4, 1))
	memory, err := server.Memory()
	rig.Must(t, err)
	if memory.Peak > limit {
		t.Errorf("the server held %d bytes, over its limit", memory.Peak)
	}
	rig.Must(t, server.Stop())
}

// buildImage builds deploy/Dockerfile with no registry and no network. The
// builder is a stand-in for the official Go image: a shell, with this machine's
// toolchain and caches mounted into it.
func buildImage(t *testing.T) string {
	r := rig.ForTest(t)
	image := "localhost/" + filepath.Base(r.Scratch)
	builder := image + "-builder"
	t.Cleanup(func() { output(t, rig.Podman("rmi", "--ignore", image, builder)) })

	output(t, rig.Podman("import", "--change", "ENV PATH=/usr/local/go/bin", "--change", "ENV HOME=/root", shellArchive(t), builder))
	output(t, exec.Command("go", "-C", r.Root, "mod", "download"))
	build := []string{
		"build", "--file", filepath.Join(r.Root, "deploy", "Dockerfile"), "--tag", image,
		"--build-arg", "GO_IMAGE=" + builder, "--build-arg", "VERSION=" + testVersion,
		"--pull=never", "--network=none", "--layers=false",
		"--format=docker", // the OCI format has no HEALTHCHECK
		"--ulimit", "nofile=1024:1024", "--ulimit", "nproc=1024:1024",
	}
	for variable, mount := range map[string]string{
		"GOROOT": "/usr/local/go:ro", "GOMODCACHE": "/root/go/pkg/mod:O", "GOCACHE": "/root/.cache/go-build:rw",
	} {
		build = append(build, "--volume", output(t, exec.Command("go", "env", variable))+":"+mount)
	}
	output(t, rig.Podman(append(build, r.Root)...))
	return image
}

// shellArchive packs /bin/sh, the libraries that it needs and an empty /tmp.
func shellArchive(t *testing.T) string {
	dir := t.TempDir()
	rig.Must(t, os.Mkdir(filepath.Join(dir, "tmp"), 0o777))
	archive := filepath.Join(dir, "shell.tar")
	libraries := regexp.MustCompile(`/\S+`).FindAllString(output(t, exec.Command("ldd", "/bin/sh")), -1)
	output(t, exec.Command("tar", append([]string{"-chf", archive, "-C", dir, "tmp", "/bin/sh"}, libraries...)...))
	return archive
}
