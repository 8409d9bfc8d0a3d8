// Command notices prints the licences and notices of all that is linked into a
// program, for the archives and the image.
//
//	go run ./deploy/notices [-goos OS] [-goarch ARCH] PACKAGE
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The module swgui embeds Swagger UI's files without their notice.
const (
	swaggerModule = "github.com/swaggest/swgui"
	swaggerNotice = `swagger-ui
Copyright 2020-2021 SmartBear Software Inc.

Swagger UI is licensed under the Apache License, Version 2.0, whose text is given
under ` + swaggerModule + `. The notices of the libraries bundled in it are
published with it, as swagger-ui-bundle.js.LICENSE.txt in the package swagger-ui-dist.
`
)

var noticeName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|copyright|notice|patents)([-_][\w.-]+)?(\.txt|\.md)?$`)

// linkedPackage is a package as `go list` describes it.
type linkedPackage struct {
	Dir    string
	Root   string // of its module, or of Go for the standard library
	Module struct {
		Path, Version string
		Main          bool
	}
}

func main() {
	log.SetFlags(0)
	goos := flag.String("goos", "", "the program's operating system, if not this one")
	goarch := flag.String("goarch", "", "the program's processor, if not this one")
	flag.Parse()

	packages, err := linkedPackages(flag.Arg(0), *goos, *goarch)
	if err != nil {
		log.Fatal(err)
	}
	notices := map[string]string{} // by heading
	for _, linked := range packages {
		found, err := linked.notices()
		if err != nil {
			log.Fatal(err)
		}
		maps.Copy(notices, found)
	}
	fmt.Println("slidesolver includes the following software.")
	rule := strings.Repeat("=", 80)
	for _, heading := range slices.Sorted(maps.Keys(notices)) {
		fmt.Printf("\n%s\n%s\n%s\n\n%s", rule, heading, rule, notices[heading])
	}
}

// linkedPackages lists what a release of the program links, apart from this module's own packages.
func linkedPackages(program, goos, goarch string) ([]linkedPackage, error) {
	list := exec.Command("go", "list", "-deps", "-json=Dir,Root,Module", program)
	list.Env, list.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch), os.Stderr
	listed, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	var packages []linkedPackage
	for decoder := json.NewDecoder(bytes.NewReader(listed)); decoder.More(); {
		var linked linkedPackage
		if err := decoder.Decode(&linked); err != nil {
			return nil, err
		}
		if !linked.Module.Main {
			packages = append(packages, linked)
		}
	}
	return packages, nil
}

// notices returns the texts that cover a package, by heading. They lie in its directory
// and in those above it, since code that a module has copied in keeps its own licence.
func (p linkedPackage) notices() (map[string]string, error) {
	owner := cmp.Or(strings.TrimSpace(p.Module.Path+" "+p.Module.Version), "Go")
	found := map[string]string{}
	for dir := p.Dir; len(dir) >= len(p.Root); dir = filepath.Dir(dir) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !noticeName.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
				continue
			}
			path := filepath.Join(dir, entry.Name())
			text, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			found[owner+": "+filepath.ToSlash(path[len(p.Root)+1:])] = string(text)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s has no licence file for %s", owner, p.Dir)
	}
	if p.Module.Path == swaggerModule {
		found["Swagger UI: NOTICE"] = swaggerNotice
	}
	return found, nil
}
